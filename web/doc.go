// Package web turns views into HTML and terminal text, and reads its own forms. It has no sockets
// and no storage, and is never handed a secret that its reader may not see.
//
// A function named …Page draws a whole page, one named …Frame draws the part of it that a socket
// keeps current, and one named Read… reads its form. Each forwards to a package under web/internal,
// which docs/architecture.md lists.
//
// To add a page, make a package under internal/pages whose template wraps itself in layout.Page, and
// forward to it from a file here. Its messages go in i18n/languages, and its style sheet and script
// in static.
package web
