package schedule

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/adapters/lang/custom"
	"github.com/orchestrate/orchestrate/schema"
)

// checkRevisions tells of code that is compared with itself.
func (r *run) checkRevisions() {
	var same []string
	compared := 0
	for _, mc := range r.cases {
		for _, today := range mc.activeContenders() {
			for _, old := range mc.activeContenders() {
				if old.Runtime == r.labels.Earlier(today.Runtime) {
					if compared++; sameBuild(old, today) {
						same = append(same, today.name())
					}
				}
			}
		}
	}
	if len(same) == 0 || slices.ContainsFunc(r.report.Warnings, func(w schema.Warning) bool { return w.Code == "same-code" }) {
		return
	}
	r.report.Warnings = append(r.report.Warnings, schema.Warning{
		Code:    "same-build",
		Message: fmt.Sprintf("old and new built the same program for %s (%d of the %d compared did)", same[0], len(same), compared),
		Advice:  "their ratios say nothing about a change in the code. If it should have reached them, see that the suite builds the code that changed",
	})
}

// sameBuild is unknown where no toolchain says what a program reads, and misleads where it may read what changed.
func sameBuild(old, today *contender) bool {
	return today.Changed == "" && old.Build != nil && today.Build != nil && old.Build.Digest == today.Build.Digest && !today.program.WholeCommand && !today.program.Service && today.adapter != custom.Adapter
}
