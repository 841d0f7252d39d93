package command

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/command/launcher"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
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
	requests       *gob.Encoder
	replies        *gob.Decoder
	stdout, stderr capture
	unlink         sync.Once
	timeout        time.Duration
	// watch looks in on a launch that takes long. It is made once and reset, since
	// a new timer would wake another thread at every launch.
	watch *time.Timer
	// looks counts those at the current launch, and is nil between launches. Unlike
	// the clock, it stands still while we are stopped, as by Ctrl-Z.
	looks atomic.Pointer[atomic.Int64]
	// aborted holds the reason that the group was killed.
	aborted atomic.Pointer[error]
}

func newLink(ctx context.Context, job adapters.Job) (_ *link, err error) {
	l := &link{timeout: job.Timeout}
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
	return l, l.start(ctx, job)
}

func (l *link) start(ctx context.Context, job adapters.Job) error {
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
	if err := l.group.Starter(ctx)(cmd); err != nil {
		return fmt.Errorf("starting the launcher: %w", err)
	}
	l.cmd, l.requests, l.replies = cmd, gob.NewEncoder(requests), gob.NewDecoder(replies)
	l.watch = time.AfterFunc(time.Hour, l.lookIn)
	return nil
}

// launch runs one command to its end.
func (l *link) launch(ctx context.Context, request launcher.Request) (launcher.Reply, error) {
	if err := errors.Join(l.stdout.clear(), l.stderr.clear()); err != nil {
		return launcher.Reply{}, err
	}
	reply, err := l.ask(ctx, request)
	if err != nil {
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

func (l *link) ask(ctx context.Context, request launcher.Request) (reply launcher.Reply, err error) {
	defer context.AfterFunc(ctx, func() { l.abort(context.Cause(ctx)) })()
	l.looks.Store(new(atomic.Int64))
	l.watch.Reset(watchEvery)
	if err = l.requests.Encode(request); err == nil {
		err = l.replies.Decode(&reply)
	}
	l.looks.Store(nil)
	if err != nil {
		l.abort(errors.New("the process that launches the command was ended, perhaps by the command itself"))
	}
	if reason := l.aborted.Load(); reason != nil {
		return reply, *reason
	}
	return reply, nil
}

func (l *link) lookIn() {
	looks := l.looks.Load()
	if looks == nil {
		return
	}
	err := l.checkCaptured()
	if l.timeout > 0 && time.Duration(looks.Add(1))*watchEvery >= l.timeout {
		err = fmt.Errorf("%w: still running after %v; if it is that slow, raise --timeout", adapters.ErrTimeout, l.timeout)
	}
	if err != nil {
		l.abort(err)
		return
	}
	l.watch.Reset(watchEvery)
}

// abort keeps the first reason.
func (l *link) abort(reason error) {
	if l.aborted.CompareAndSwap(nil, &reason) {
		l.group.Kill()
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
		l.watch.Stop()
		_ = l.cmd.Wait() // It was just killed.
	}
	l.stdout.close()
	l.stderr.close()
}
