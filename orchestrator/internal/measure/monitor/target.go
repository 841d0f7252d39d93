package monitor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	readyTimeout = 2 * time.Minute
	readyEvery   = 100 * time.Millisecond
)

// target is whose usage is recorded.
type target struct {
	kind schema.LoadTarget
	// tree is nil when each script is its own target, and started unless we started it.
	tree    *usage.Tree
	started *program
}

// Label is what a report shows in place of a runtime.
func (s *Spec) Label() string {
	switch {
	case s.Target == nil:
		return "script"
	case s.Target.PID != 0:
		return fmt.Sprint("pid ", s.Target.PID)
	}
	return "target"
}

func (b *Batch) openTarget(ctx context.Context) (t *target, err error) {
	if b.Target == nil {
		return &target{kind: schema.TargetScript}, nil
	}
	t = &target{kind: schema.TargetPID}
	pid := b.Target.PID
	if pid == 0 {
		if t.started, err = b.start(b.Target.Run); err != nil {
			return nil, fmt.Errorf("starting the target: %w", err)
		}
		t.kind, pid = schema.TargetStarted, t.started.pid
	}
	if t.tree, err = usage.Follow(pid); err == nil {
		err = b.awaitReady(ctx, t)
	}
	if err != nil {
		err = t.explain(err)
		t.close()
		return nil, err
	}
	return t, nil
}

func (b *Batch) awaitReady(ctx context.Context, t *target) error {
	if strings.TrimSpace(b.Target.Ready) == "" {
		return nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, readyTimeout, fmt.Errorf("the target was not ready after %v; try its ready command by hand", readyTimeout))
	defer cancel()
	for {
		check, err := b.start(b.Target.Ready)
		if err != nil {
			return fmt.Errorf("checking that the target is ready: %w", err)
		}
		select {
		case <-check.ended:
		case <-ctx.Done():
		}
		if check.stop(); check.err == nil {
			return nil
		}
		if _, err := t.tree.Read(); err != nil {
			return err
		}
		if err := sleep(ctx, readyEvery); err != nil {
			return err
		}
	}
}

// explain words the end of a target for the user, and leaves other errors alone.
func (t *target) explain(err error) error {
	switch {
	case !errors.Is(err, usage.ErrEnded):
		return err
	case t.started == nil:
		return errors.New("the target is not running; check its pid")
	}
	return errors.New(strings.TrimSpace("the target has ended; it must stay in the foreground until the last script is done\n" + t.started.stop()))
}

func (t *target) close() {
	if t.tree != nil {
		t.tree.Close()
	}
	if t.started != nil {
		t.started.stop()
	}
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
