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

// answered is set in the app's metadata once a command has a result, whose outcome then stands.
const answered = "answered"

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
		// What the limit cuts short can fail in any words, as git does when it is killed.
		if err == nil || c.App.Metadata[answered] != nil || !errors.Is(errors.Join(err, context.Cause(c.Context)), schedule.ErrTimeLimit) {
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
