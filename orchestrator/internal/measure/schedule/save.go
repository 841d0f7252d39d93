package schedule

import (
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// Save writes a report, unless an earlier one would be lost for nothing.
func Save(path string, report *schema.Report) (Outcome, error) {
	if store.WouldLose(path, report) {
		return Outcome{Report: report, Kept: true}, nil
	}
	err := store.Write(path, report)
	return Outcome{Report: report, Saved: err == nil}, err
}
