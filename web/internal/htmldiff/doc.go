// Package htmldiff renders a page as a tree of fragments, and finds the patch between two renderings.
//
// # Fragments
//
// A page is one ordinary templ tree. A [Fragment] is any element whose first attribute is its id, so
// a template marks one just by naming it. The HTML must be as templ writes it: every element that is
// not void closed by an end tag, every value in double quotes, and those and angle brackets escaped everywhere else.
//
// # Patches
//
// The server compares a connection's last rendering with the new one, and sends the fragments that
// differ: the attributes that changed, and the content if that did, with stubs for the
// fragments that it held before. [Fragment.Since] has the format. In the browser, static/js/shared/morph.js
// changes the nodes in place, so pieces can move, and focus and typed text survive. A new connection
// gets everything, so reconnecting needs no history.
//
// # Caches
//
// Fragments never change, and a bounded cache lets all pages share the text of those that read the
// same, so a quiet room holds little HTML of its own. A template wrapped in [Memo], such as the header
// or a row of a grid, is neither rendered nor parsed for a key that it has met lately. It is given nothing
// but that key, so it cannot go stale. What changes more often than the key goes in a [Slot]. A whole room
// is one such memo, so a move runs no template but those of the parts that it may change, in any game. A
// test in package room compares the frames of every game with fresh renderings. A patch depends only on the HTML of its two renderings, never on what the caches hold.
package htmldiff
