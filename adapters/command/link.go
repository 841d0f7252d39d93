package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/child"
	"github.com/orchestrate/orchestrate/adapters/command/launcher"
)

const (
	// maxCapturedBytes bounds what one launch may print to the streams that are kept.
	maxCapturedBytes = 256 << 20
	// watchEvery is how often a long launch is held against that limit and its timeout.
	watchEvery = 100 * time.Millisecond
)

// link is our end of a launcher. Its commands are born into its group.
type link struct {
	group          *child.Group
	cmd            *exec.Cmd
	requests       *json.Encoder
	replies        chan launcher.Reply
	stdout, stderr capture
	unlink         sync.Once
	timeout        time.Duration
}

func newLink(job adapters.Job) (_ *link, err error) {
	l := &link{timeout: job.Timeout, replies: make(chan launcher.Reply, 1)}
	if l.group, err = child.NewGroup(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			l.close()
		}
	}()
	if l.stdout, err = newCapture(); err != nil {
		return nil, err
	}
	if l.stderr, err = newCapture(); err != nil {
		return nil, err
	}
	return l, l.start(job)
}

func (l *link) start(job adapters.Job) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := child.Command{Path: self, Args: []string{launcher.Argument, l.stdout.file.Name(), l.stderr.file.Name()}}.Prepare(job)
	cmd.Stderr = l.stderr.file
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := l.group.Start(cmd); err != nil {
		return fmt.Errorf("starting the launcher: %w", err)
	}
	l.cmd, l.requests = cmd, json.NewEncoder(requests)
	go func() {
		defer close(l.replies)
		for decoder := json.NewDecoder(replies); ; {
			var reply launcher.Reply
			if decoder.Decode(&reply) != nil {
				return
			}
			l.replies <- reply
		}
	}()
	return nil
}

// launch runs one command to its end.
func (l *link) launch(ctx context.Context, request launcher.Request) (launcher.Reply, error) {
	if err := errors.Join(l.stdout.clear(), l.stderr.clear(), l.requests.Encode(request)); err != nil {
		return launcher.Reply{}, err
	}
	reply, err := l.await(ctx)
	if err != nil {
		l.group.Kill()
		return reply, err
	}
	// The launcher has opened the files by now. Without names they do not stay
	// behind if we are killed. Windows refuses this.
	l.unlink.Do(func() { _, _ = os.Remove(l.stdout.file.Name()), os.Remove(l.stderr.file.Name()) })
	if reply.Error != "" {
		return reply, errors.New(reply.Error)
	}
	return reply, l.checkCaptured()
}

func (l *link) await(ctx context.Context) (launcher.Reply, error) {
	began := time.Now()
	watch := time.NewTicker(watchEvery)
	defer watch.Stop()
	for {
		select {
		case reply, ok := <-l.replies:
			if !ok {
				return reply, errors.New("the process that launches the command was ended, perhaps by the command itself")
			}
			return reply, nil
		case <-ctx.Done():
			return launcher.Reply{}, context.Cause(ctx)
		case <-watch.C:
			if l.timeout > 0 && time.Since(began) > l.timeout {
				return launcher.Reply{}, fmt.Errorf("%w: still running after %v; if it is that slow, raise --timeout", adapters.ErrTimeout, l.timeout)
			}
			if err := l.checkCaptured(); err != nil {
				return launcher.Reply{}, err
			}
		}
	}
}

func (l *link) checkCaptured() error {
	if l.stdout.size()+l.stderr.size() > maxCapturedBytes {
		return fmt.Errorf("printed more than the limit of %d MiB to standard error and checked output; have it write to a file", maxCapturedBytes>>20)
	}
	return nil
}

func (l *link) close() {
	l.group.Close()
	if l.cmd != nil {
		_ = l.cmd.Wait() // It was just killed.
	}
	l.stdout.close()
	l.stderr.close()
}
