// Package layout is a test that holds the module's packages to the imports that each may have.
package layout
