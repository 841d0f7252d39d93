package gate

import (
	"fmt"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// Describe says in one line what was measured against which ceiling.
func Describe(decision schema.Decision) string {
	measured := formatAmount(decision.Measured, decision.Unit)
	if interval := decision.Interval; interval != nil {
		measured += fmt.Sprintf(" (%s to %s)", formatAmount(interval.Low, decision.Unit), formatAmount(interval.High, decision.Unit))
	}
	if decision.Of != "" {
		measured += " over " + string(decision.Of)
	}
	text := fmt.Sprintf("%s of %q on %s is %s, and the limit is %s",
		decision.Limit, decision.Title(), decision.Runtime, measured, formatAmount(decision.Ceiling, decision.Unit))
	if decision.Advice != "" {
		text += "; " + decision.Advice
	}
	return text
}

func describeAll(gate *schema.Gate, outcome schema.Outcome) []string {
	var lines []string
	for _, decision := range gate.Decisions {
		if decision.Outcome == outcome {
			lines = append(lines, Describe(decision))
		}
	}
	return lines
}

func label(result *schema.Result) string {
	return fmt.Sprintf("%q on %s", result.Title(), result.Runtime)
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// distinct lists the names of items in order of first appearance.
func distinct[T any](items []T, name func(T) string) []string {
	return lists.Distinct(lists.Map(items, name))
}
