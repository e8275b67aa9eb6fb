package region

import (
	"hash/maphash"
	"sync/atomic"
)

var seed = maphash.MakeSeed()

// cacheSets bounds a cache, which holds two values for each.
const cacheSets = 2048

// cache keeps values by their hashes, without locks. Of those whose hashes fall together it keeps the
// two that were used last, so values that are used once do not drive out those in constant use.
type cache[V any] [cacheSets]struct{ newer, older atomic.Pointer[V] }

func (c *cache[V]) find(hash uint64, wanted func(*V) bool) *V {
	set := &c[hash%cacheSets]
	if value := set.newer.Load(); value != nil && wanted(value) {
		return value
	}
	if value := set.older.Load(); value != nil && wanted(value) {
		c.add(hash, value)
		return value
	}
	return nil
}

func (c *cache[V]) add(hash uint64, value *V) {
	set := &c[hash%cacheSets]
	set.older.Store(set.newer.Swap(value))
}
