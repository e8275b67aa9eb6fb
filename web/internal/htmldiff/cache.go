package htmldiff

import (
	"hash/maphash"
	"sync/atomic"
	"time"
)

var seed = maphash.MakeSeed()

// cacheSets bounds a cache, which holds two values for each.
const cacheSets = 4096

// A cache is dropped once it has not been used for a whole cacheLife, so that a server at rest holds none.
const cacheLife = time.Second

// cache keeps values by their hashes, without locks. Of those whose hashes fall together it keeps the
// two that were used last, so values that are used once do not drive out those in constant use.
//
// It is not a library's LRU cache, because a frame looks up every fragment: such a cache takes a lock
// for each lookup and allocates for each insertion, which BenchmarkPatch in package web shows.
type cache[V any] struct {
	// sets is nil while the cache is empty.
	sets atomic.Pointer[[cacheSets]cacheSet[V]]
	used atomic.Bool
}

type cacheSet[V any] struct {
	newer, older atomic.Pointer[V]
	// tags has the top halves of their hashes, so that most misses load neither value. A race can
	// leave it wrong, which only causes a miss.
	tags atomic.Uint64
}

func (c *cache[V]) find(hash uint64, wanted func(*V) bool) *V {
	sets := c.sets.Load()
	if sets == nil {
		return nil
	}
	if !c.used.Load() { // a store each time would bounce between processors
		c.used.Store(true)
	}
	set := &sets[hash%cacheSets]
	tags := set.tags.Load()
	if value := set.newer.Load(); tags>>32 == hash>>32 && value != nil && wanted(value) {
		return value
	}
	if value := set.older.Load(); uint32(tags) == uint32(hash>>32) && value != nil && wanted(value) {
		c.add(hash, value)
		return value
	}
	return nil
}

func (c *cache[V]) add(hash uint64, value *V) {
	sets := c.sets.Load()
	if sets == nil {
		if sets = new([cacheSets]cacheSet[V]); c.sets.CompareAndSwap(nil, sets) {
			time.AfterFunc(cacheLife, c.dropIfUnused)
		}
	}
	set := &sets[hash%cacheSets]
	set.older.Store(set.newer.Swap(value))
	set.tags.Store(hash>>32<<32 | set.tags.Load()>>32)
}

func (c *cache[V]) dropIfUnused() {
	if c.used.Swap(false) {
		time.AfterFunc(cacheLife, c.dropIfUnused)
	} else {
		c.sets.Store(nil)
	}
}
