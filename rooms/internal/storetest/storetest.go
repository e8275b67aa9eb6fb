// Package storetest holds the suite that every [rooms.Store] passes, and a store in memory for
// tests of the hub.
package storetest

import "github.com/parlour/parlour/rooms"

var _ rooms.Store = (*Memory)(nil)
