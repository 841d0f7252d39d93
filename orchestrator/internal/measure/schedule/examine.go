package schedule

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/engine"
	"github.com/orchestrate/orchestrate/schema"
)

const resultChanged = "result-changed"

// examine looks for signs that a set did not time the work that was checked. It adds
// notes to the outcomes, so that the journal keeps them. After an error the set is dropped.
func (mc *measuredCase) examine(ctx context.Context, contenders []*contender, outcomes []engine.Outcome) error {
	for i, c := range contenders {
		if outcome := &outcomes[i]; errors.Is(outcome.Err, adapters.ErrEdited) {
			return mixesVersions(outcome.Err)
		} else if outcome.Err == nil && ctx.Err() == nil {
			outcome.Notes = append(outcome.Notes, mc.checkLaterResults(c, outcome)...)
			if len(c.Processes) == 0 && consumesState(ctx, outcome.Info) {
				outcome.Notes = append(outcome.Notes, stateConsumed)
			}
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return checkUnchanged(contenders)
}

func checkUnchanged(contenders []*contender) error {
	for _, c := range contenders {
		if c.program.Unedited == nil {
			continue
		}
		if err := c.program.Unedited(); err != nil {
			return mixesVersions(err)
		}
	}
	return nil
}

func mixesVersions(err error) error {
	return fmt.Errorf("%w, so its samples would mix two versions; run again, or undo the edit and add --resume", err)
}

// checkLaterResults gives a contender at most one note, however many processes show a change.
func (mc *measuredCase) checkLaterResults(c *contender, outcome *engine.Outcome) []schema.Warning {
	if !mc.Check || slices.ContainsFunc(c.Notes, func(note schema.Warning) bool { return note.Code == resultChanged }) {
		return nil
	}
	first := outcome.Info.Value
	for _, later := range outcome.LaterValues {
		if !analysis.Agree(first, later, mc.Tolerance) {
			return []schema.Warning{{
				Code:    resultChanged,
				Message: fmt.Sprintf("the first call returned %s and a call after measuring %s, so the timed calls may do other work", show(first, later), show(later, first)),
				Advice:  "use this time only if the result is meant to change, as a counter's does. If a call uses up its input, restore it in a reset function",
			}}
		}
	}
	return nil
}
