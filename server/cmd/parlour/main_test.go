package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"parlour": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or every run lingers for a second
			return nil
		},
	})
}

// exits is the script command "exits STATUS PROGRAM ARGUMENT…", for exec cannot tell 1 from 2.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits status program [argument...]")
	}
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func TestASignalStopsACommandThatWaitsForInput(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			var stderr strings.Builder
			cmd := exec.CommandContext(t.Context(), "parlour", "referee", "tictactoe")
			cmd.Stderr = &stderr
			stdin, err := cmd.StdinPipe()
			must(err)
			stdout, err := cmd.StdoutPipe()
			must(err)
			must(cmd.Start())

			// The answer comes while the input is still open, and shows that the command is running.
			_, err = stdin.Write([]byte("0 b2\n"))
			must(err)
			_, err = bufio.NewReader(stdout).ReadString('\n')
			must(err)

			must(cmd.Process.Signal(signal))
			err = cmd.Wait()
			if cmd.ProcessState.ExitCode() != exitFailure || stderr.String() != "parlour: interrupted\n" {
				t.Errorf("ended with %v, saying %q", err, stderr.String())
			}
		})
	}
}

func TestErrorsCannotSteerTheTerminal(t *testing.T) {
	var stderr strings.Builder
	run([]string{"referee", "tictactoe", "\x1b[2J=1"}, streams{err: &stderr})
	if !strings.Contains(stderr.String(), "“\uFFFD[2J”") {
		t.Errorf("said %q", stderr.String())
	}
}
