// Package formats holds a stored database of every format that Parlour has had, and tests that
// this release reads each and plays on.
//
// Never change a stored one. After adding a format, or a new kind of entry to one, store another with
//
//	go test ./server/internal/formats -run Generate -generate
//
// format-1.jetstream.zip is the store folder of a lone NATS server, into which the first release's
// "parlour migrate" copied format-1.db.
package formats
