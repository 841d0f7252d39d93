package schedule

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy"
	"github.com/orchestrate/orchestrate/schema"
)

// fitThreads gives all of a case's contenders batches that are long enough for the most threads among them.
func (mc *measuredCase) fitThreads(cores int) {
	most := 0
	for _, c := range mc.activeContenders() {
		most = max(most, c.job.Threads.Count)
	}
	if most == 0 {
		return
	}
	for _, c := range mc.activeContenders() {
		if c.program.WholeCommand {
			fail(&c.Result, errors.New("only a function can be called from several threads, and this is a command"))
		}
		c.program.LeastBatch = policy.ThreadedBatch(most, cores)
		if threads := c.job.Threads.Count; threads > cores {
			c.program.Notes = append(c.program.Notes, schema.Warning{
				Code:    "more-threads-than-cores",
				Message: fmt.Sprintf("its %d threads take turns on %s", threads, english.Plural(cores, "core", "")),
				Advice:  "the number holds for this machine, but says nothing of how the code scales; for that, use one with more cores",
			})
		}
	}
}
