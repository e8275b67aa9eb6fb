// Package position is the page on which a position is set up by hand, to be analysed or played from.
package position
