package compare

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// floatTolerance allows for compilers that round the last bits differently.
const floatTolerance = 1e-9

// changes lists contenders and runtimes by what a reader must know about them.
type changes struct {
	added, removed, oneProcess, runtimes []string
}

func label(result schema.Result) string { return result.Title() + " on " + result.Runtime }

// checkPair withholds a ratio from results that disagree.
func (c *changes) checkPair(old, current *schema.Result) {
	if old.Status != schema.StatusOK || current.Status != schema.StatusOK {
		return
	}
	checked := old.Value != nil && current.Value != nil && old.Check != schema.CheckOff && current.Check != schema.CheckOff
	for _, result := range []*schema.Result{old, current} {
		if result.Check == schema.CheckAgreed && result.Value != nil && !analysis.ProvesWork(result.Value) {
			result.Check = schema.CheckNone
		}
	}
	if checked && !analysis.Agree(old.Value, current.Value, floatTolerance) {
		current.Status = schema.StatusWrongResult
		current.Reason = fmt.Sprintf("it returned %.80q, and %.80q in the old report, so the two did not do the same work", current.Value.Text, old.Value.Text)
	} else if len(old.Processes) == 1 || len(current.Processes) == 1 {
		c.oneProcess = append(c.oneProcess, label(*current))
	}
}

func (c *changes) checkRuntime(old, current schema.Runtime) {
	if old.Version != current.Version && old.Version != "" && current.Version != "" {
		c.runtimes = append(c.runtimes, fmt.Sprintf("%s was version %s and is %s", current.Name, old.Version, current.Version))
	}
	if !slices.Equal(old.Args, current.Args) || !maps.Equal(old.Env, current.Env) {
		c.runtimes = append(c.runtimes, current.Name+" has other args or env")
	}
}

func (c *changes) warnings() []schema.Warning {
	var warnings []schema.Warning
	add := func(code, lead string, names []string, advice string) {
		if len(names) > 0 {
			warnings = append(warnings, schema.Warning{Code: code, Message: lead + ": " + strings.Join(names, ", "), Advice: advice})
		}
	}
	add("added", "added", c.added, "these have no old time, so nothing is known about a change in them")
	add("removed", "removed", c.removed, "these have no new time, so a slowdown in them would go unseen. Check that they were meant to go")
	add("one-process-a-side", "one side has only one process, and the next may differ by any amount", c.oneProcess,
		"use these ratios as rough figures; they get no verdict. Measure at least 5 processes, forks or runs on each side")
	add("runtimes-differ", "the runtimes differ", c.runtimes, "use the ratios only for code and runtime together. To judge the code alone, measure both sides on one runtime")
	return warnings
}

// differences warns of circumstances that can pass for a change in the code.
func differences(old, current *schema.Report) []schema.Warning {
	const advice = "do not read the ratios as changes in the code. Measure both sides together with orchestrate run --against GIT_REF"
	var warnings []schema.Warning
	if fields := machineDifferences(old.Machines, current.Machines); fields != "" {
		warnings = append(warnings, schema.Warning{Code: "machines-differ", Message: "the machines differ (" + fields + ")", Advice: advice})
	}
	if fields := store.Differences(old.Settings, current.Settings); fields != "" {
		warnings = append(warnings, schema.Warning{Code: "settings-differ", Message: "the settings differ (" + fields + ")", Advice: advice})
	}
	if !slices.EqualFunc(old.Fixtures, current.Fixtures, func(a, b schema.Fixture) bool { return a.SHA256 == b.SHA256 }) {
		warnings = append(warnings, schema.Warning{
			Code: "fixtures-differ", Message: "the input files (fixtures) differ, so the work may too",
			Advice: "do not read the ratios as changes in the code. Measure the old code on the new files",
		})
	}
	if old.Partial {
		warnings = append(warnings, schema.Warning{
			Code: "old-partial", Message: "the old report is partial: its run did not finish",
			Advice: "the ratios can be used, but some may be missing or imprecise. Finish that run with --resume",
		})
	}
	return warnings
}

// machineDifferences holds the machines of two reports against each other in order.
func machineDifferences(old, current []schema.Machine) string {
	if len(old) == 0 || len(current) == 0 {
		return ""
	}
	for i := range max(len(old), len(current)) {
		before, after := old[min(i, len(old)-1)], current[min(i, len(current)-1)]
		// The reported size of memory moves a little from boot to boot.
		if math.Abs(float64(before.MemoryBytes)-float64(after.MemoryBytes)) < float64(after.MemoryBytes)/20 {
			before.MemoryBytes = after.MemoryBytes
		}
		if fields := store.Differences(before, after); fields != "" {
			return fields
		}
	}
	return ""
}
