package gate

import (
	"fmt"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// Describer says a decision in one line. Package render has the words, so that they are those of the tables.
type Describer func(schema.Decision) string

func describeAll(gate *schema.Gate, outcome schema.Outcome, describe Describer) []string {
	var lines []string
	for _, decision := range gate.Decisions {
		if decision.Outcome == outcome {
			lines = append(lines, describe(decision))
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
