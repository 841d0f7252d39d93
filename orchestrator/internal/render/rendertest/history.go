package rendertest

import (
	"fmt"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/schema"
)

// HistoryOf calls the reports 1.json, 2.json and so on.
func HistoryOf(reports ...*schema.Report) *history.History {
	var builder history.Builder
	for i, report := range reports {
		builder.Add(fmt.Sprint(i+1, ".json"), report)
	}
	return builder.Build()
}
