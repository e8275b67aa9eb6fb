package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"
)

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// streams are a command's standard input, output and error. Results go to out, all else to err.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// open opens a file, or the standard input for "-".
func (s streams) open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(s.in), nil
	}
	return os.Open(name)
}

// usageError blames the command line rather than the input.
type usageError struct{ error }

// run carries out a command line and returns the exit status.
func run(args []string, std streams) int {
	interrupt := newInterrupt()
	std.in = interrupt.reader(std.in)
	parser := newParser(grammarFor(args), kong.Writers(std.out, std.err), kong.Bind(std), kong.BindSingletonProvider(interrupt.catch))
	command, err := parser.Parse(args)
	if err != nil {
		return report(std.err, usageError{err})
	}
	return report(std.err, command.Run())
}

// grammarFor spares a server's start the reflection over every other command.
func grammarFor(args []string) any {
	if len(args) == 0 || args[0] == "serve" {
		return &defaultCommand{}
	}
	return &commands{}
}

func newParser(grammar any, options ...kong.Option) *kong.Kong {
	parser := kong.Must(grammar, append(options,
		kong.Name("parlour"),
		kong.Description("A games room in one program."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
	)...)
	// A command that takes nothing is its own example.
	for _, command := range parser.Model.Children {
		if command.Detail == "" && len(command.Flags)+len(command.Positional) == 0 {
			command.Detail = "Examples:\n\n\tparlour " + command.Name
		}
	}
	return parser
}

// report explains an error, if there is one, and returns the exit status that goes with it.
func report(stderr io.Writer, err error) int {
	if err == nil {
		return exitSuccess
	}
	fmt.Fprintln(stderr, "parlour:", printable(err.Error()))
	if _, usage := errors.AsType[usageError](err); usage {
		fmt.Fprintln(stderr, `Add --help to see the usage.`)
		return exitUsage
	}
	return exitFailure
}

// printable keeps quoted input from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
