package limit

import (
	"errors"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// The reasons why [Places.Enter] gives no place.
var (
	ErrKeyFull = errors.New("the key has all its places")
	ErrAllFull = errors.New("all places are taken")
)

// Places counts what each key has open, such as sockets. All the places of a key spend from one
// bucket, which leaving and entering again does not fill.
type Places[K comparable] struct {
	most    int
	buckets *Buckets[K]

	mu    sync.Mutex
	taken int
	byKey map[K]*Place[K]
}

// Place is a key's hold on its places.
type Place[K comparable] struct {
	among  *Places[K]
	key    K
	bucket *rate.Limiter
	taken  int // under among.mu
}

// NewPlaces returns so many places in all, whose holders each spend at the given rate.
func NewPlaces[K comparable](most int, spending Rate) *Places[K] {
	return &Places[K]{most: most, buckets: NewBuckets[K](spending), byKey: map[K]*Place[K]{}}
}

// Enter takes a place unless the key has its share already. Each place must be left once.
func (all *Places[K]) Enter(key K, share int) (*Place[K], error) {
	if all == nil {
		return nil, nil
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	p := all.byKey[key]
	switch {
	case p != nil && p.taken >= share:
		return nil, ErrKeyFull
	case all.taken >= all.most:
		return nil, ErrAllFull
	case p == nil:
		p = &Place[K]{among: all, key: key, bucket: all.buckets.find(key, time.Now())}
		all.byKey[key] = p
	}
	p.taken++
	all.taken++
	return p, nil
}

// Spend takes tokens if there are enough. It looks nothing up and allocates nothing.
func (p *Place[K]) Spend(tokens int) bool {
	return p == nil || p.bucket.AllowN(time.Now(), tokens)
}

// Leave gives one place back.
func (p *Place[K]) Leave() {
	if p == nil {
		return
	}
	all := p.among
	all.mu.Lock()
	defer all.mu.Unlock()
	all.taken--
	if p.taken--; p.taken > 0 {
		return
	}
	delete(all.byKey, p.key)
	// The buckets may have forgotten this one while it was held.
	all.buckets.mu.Lock()
	defer all.buckets.mu.Unlock()
	all.buckets.keep(p.key, p.bucket, time.Now())
}
