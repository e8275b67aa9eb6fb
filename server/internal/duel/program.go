package duel

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"
)

// leaveTime is how long a program has to exit once its input has ended.
const leaveTime = time.Second

var errExited = errors.New("the program has ended")

// Program is a command that reads each [Turn] as a line, and answers with a line that is a move. It is
// started for each game, so that one game's crash or late answer does not reach the next.
func Program(command []string, stderr io.Writer) Contestant {
	return func() (Player, error) {
		running, stop := context.WithCancel(context.Background())
		p := &program{process: exec.CommandContext(running, command[0], command[1:]...), stop: stop}
		input, inErr := p.process.StdinPipe()
		output, outErr := p.process.StdoutPipe()
		p.input, p.output = input, bufio.NewScanner(output)
		p.process.Stderr, p.process.Cancel, p.process.WaitDelay = stderr, input.Close, leaveTime
		if err := errors.Join(inErr, outErr, p.process.Start()); err != nil {
			stop()
			return nil, fmt.Errorf("cannot start %s: %w", command[0], err)
		}
		return p, nil
	}
}

type program struct {
	process *exec.Cmd
	stop    context.CancelFunc
	input   io.Writer
	output  *bufio.Scanner
}

func (p *program) Move(ctx context.Context, turn Turn) (string, error) {
	// Leave closes both pipes, which ends this goroutine if the program does not.
	answered := make(chan error, 1)
	go func() {
		if json.NewEncoder(p.input).Encode(turn) != nil || !p.output.Scan() {
			answered <- cmp.Or(p.output.Err(), errExited)
		}
		close(answered)
	}()
	select {
	case err := <-answered:
		return p.output.Text(), err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func (p *program) Leave() time.Duration {
	p.stop()
	_ = p.process.Wait() // the game is over, however the program exits
	return p.process.ProcessState.UserTime() + p.process.ProcessState.SystemTime()
}
