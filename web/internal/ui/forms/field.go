// Package forms draws the controls of forms, and the reasons why one was refused. A page describes
// a control as a [Field], and draws it with [Control].
package forms

import "strconv"

// Field describes one control of a form. It is a row of radio buttons if it has Choices, a slider if
// it has a Max, and otherwise a line of text.
type Field struct {
	Name, Label, Value string
	Choices            []Choice
	Min, Max           int
	// OnlyWhen, if set, is a "name=value", or several joined by "&". The field is hidden unless those others have those values.
	OnlyWhen string
	// Numeric asks a phone for its keys for numbers.
	Numeric bool
	// Rare marks a field that few people change. [Controls] folds it away.
	Rare bool
	// Default is the Value of a form that nobody has filled in. Only a rare field needs it.
	Default string
}

// Choice is one of a field's radio buttons.
type Choice struct{ Value, Label string }

// Add appends a choice.
func (f *Field) Add(value, label string) { f.Choices = append(f.Choices, Choice{value, label}) }

func isRare(f Field) bool { return f.Rare }

func isRareAndChanged(f Field) bool { return f.Rare && f.Value != f.Default }

func (f *Field) id() string { return "field-" + f.Name }

func (f *Field) number() int {
	n, _ := strconv.Atoi(f.Value)
	return min(max(n, f.Min), f.Max)
}
