package evaluate

import (
	"embed"
	"encoding/binary"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// Each file holds a variant's [Patterns.Weights], little-endian. The program in ../train writes them.
//
//go:embed weights
var weightFiles embed.FS

var fitted = engine.OnFirstUse(func(v *engine.Variant) (*Patterns, error) {
	e := NewPatterns(v)
	data, err := weightFiles.ReadFile("weights/" + v.Name + ".bin")
	if err == nil {
		_, err = binary.Decode(data, binary.LittleEndian, e.Weights)
	}
	return e, err
})

// Fitted returns a variant's evaluation with its weights, which are read on first use and must not be changed.
func Fitted(v *engine.Variant) *Patterns { return fitted(v) }
