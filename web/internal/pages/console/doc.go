// Package console is the host's page, and two that it leads to: pairing everyone, and moving a guest
// to another device. The caller checks that the reader is the host, except for [RecoverPage] and
// [RemovedPage], which are for guests.
package console
