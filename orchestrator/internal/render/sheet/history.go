package sheet

import "github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"

// Steps has a row for each step of a history. A change of machine or runtime is not one.
func Steps(h *history.History) Sheet {
	header := []string{"benchmark", "params", "runtime", "before_commit", "after_commit", "ratio", "before_report", "after_report"}
	return Sheet{header, func(emit func(...value)) {
		for _, step := range h.Steps() {
			s, before, after := step.Series, h.Reports[step.Before], h.Reports[step.After]
			emit(textValue(s.Benchmark), textValue(quotedParams(s.Params)), textValue(s.Runtime),
				textValue(before.Commit), textValue(after.Commit), number(step.Ratio()), textValue(before.Name), textValue(after.Name))
		}
	}}
}
