// Package formats holds a stored database of every format that Parlour has had, and tests that
// this release reads each and plays on.
//
// Never change a stored one. After adding a format, store its own with
//
//	go test ./server/internal/formats -run Generate -generate
package formats
