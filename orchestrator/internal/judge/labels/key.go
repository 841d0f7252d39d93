package labels

import (
	"fmt"

	"github.com/orchestrate/orchestrate/schema"
)

// Key is the identity of a contender. Names such as go@main are only printed, never parsed.
type Key struct {
	// Case is a result's own key: its benchmark and params.
	Case string
	schema.Labels
}

// Key identifies a result of the table's report.
func (t *Table) Key(result *schema.Result) Key { return Key{result.Key(), t.labels[result.Runtime]} }

// Today is the same contender in today's code.
func (k Key) Today() Key { return Key{k.Case, Today(k.Labels)} }

// Today gives the labels without a revision.
func Today(labels schema.Labels) schema.Labels {
	labels.Revision = ""
	return labels
}

// Spell gives the name of a runtime with these labels, such as java/jackson:4t@main.
func Spell(labels schema.Labels) string {
	name := labels.Runtime
	if labels.Variant != "" {
		name += "/" + labels.Variant
	}
	if labels.Threads > 0 {
		name += fmt.Sprintf(":%dt", labels.Threads)
	}
	if labels.Revision != "" {
		name += "@" + labels.Revision
	}
	return name
}
