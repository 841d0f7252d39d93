package child

import (
	"context"
	"fmt"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
)

// timeoutSteps is the number of timers, one after the other, that make up a timeout.
// While we are stopped, as by Ctrl-Z, at most one of them runs out.
const timeoutSteps = 20

// within calls abort if work outlasts the timeout or the context.
func within(ctx context.Context, timeout time.Duration, abort func(), work func() error) error {
	if timeout > 0 {
		var cancel context.CancelCauseFunc
		ctx, cancel = context.WithCancelCause(ctx)
		defer cancel(nil)
		defer time.AfterFunc(timeout/timeoutSteps, func() {
			if waitSteps(ctx, timeoutSteps-1, timeout/timeoutSteps) {
				cancel(fmt.Errorf("%w: no answer in %v; if the work is that slow, raise --timeout", adapters.ErrTimeout, timeout))
			}
		}).Stop()
	}
	keepAlive := context.AfterFunc(ctx, abort)
	err := work()
	if !keepAlive() {
		return context.Cause(ctx)
	}
	return err
}

// waitSteps returns false if the context ends first.
func waitSteps(ctx context.Context, steps int, step time.Duration) bool {
	for range steps {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(step):
		}
	}
	return true
}
