package monitor

import (
	"errors"
	"os/exec"
	"sync"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// program is a script, a target or a check of readiness that we started.
type program struct {
	pid int
	// stop ends the program and all that it started, and returns what they printed.
	stop  func() string
	ended chan struct{}
	// endedAt and err, which is nil for success, are set once ended is closed.
	endedAt time.Time
	err     error
}

func (b *Batch) start(line string) (*program, error) {
	args, err := command.Split(line, b.Shell, nil)
	if err != nil {
		return nil, err
	}
	group, err := child.NewGroup()
	if err != nil {
		return nil, err
	}
	cmd := child.Command{Path: args[0], Args: args[1:]}.Prepare(adapters.Job{Dir: b.Dir})
	output := child.NewOutput(adapters.Runtime{})
	cmd.Stdout, cmd.Stderr = output, output
	if err := group.Start(cmd); err != nil {
		group.Close()
		return nil, err
	}
	p := &program{pid: cmd.Process.Pid, ended: make(chan struct{})}
	p.stop = sync.OnceValue(func() string {
		group.Close()
		_ = cmd.Process.Kill() // It may have left its group.
		<-p.ended
		return output.String()
	})
	go func() {
		// What it left running may still hold its output, which is no failure.
		if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
			p.err = err
		}
		p.endedAt = time.Now()
		close(p.ended)
	}()
	return p, nil
}
