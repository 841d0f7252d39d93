package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/schedule"
)

// savingShare of the time limit is kept for ending processes, and for analysing and saving the report.
const savingShare = 50

// withTimeLimit ends a command's context at its --time-limit, if it has one.
func withTimeLimit(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		if !c.IsSet("time-limit") {
			return action(c)
		}
		limit := c.Duration("time-limit")
		if limit <= 0 {
			return errors.New("--time-limit must be above zero, such as 10m")
		}
		var cancel context.CancelFunc
		c.Context, cancel = context.WithTimeoutCause(c.Context, limit-limit/savingShare, schedule.ErrTimeLimit)
		defer cancel()
		err := action(c)
		if !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, schedule.ErrTimeLimit) {
			return err
		}
		// No report holds what was done: the time went on building, or on a bisection.
		message := fmt.Sprintf("the time limit of %v was reached before there was an answer; raise --time-limit. Finished builds are kept", limit)
		if isGated(c) || c.Command.Name == "bisect" {
			return verdict{inconclusiveExit(c), message}
		}
		return errors.New(message)
	}
}

func inconclusiveExit(c *cli.Context) int {
	switch {
	case c.Bool("strict"):
		return exitThreshold
	case c.IsSet("inconclusive-exit"):
		return c.Int("inconclusive-exit")
	}
	return exitUnsure
}
