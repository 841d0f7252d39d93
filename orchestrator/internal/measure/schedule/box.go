package schedule

import (
	"fmt"

	"github.com/orchestrate/orchestrate/adapters/proc/box"
	"github.com/orchestrate/orchestrate/schema"
)

// openBox comes before the journal, so that a run is resumed only in the same kind of box.
func (r *run) openBox() (err error) {
	settings := &r.report.Settings
	memoryBytes, _ := box.ParseSize(settings.Memory) // The settings have been checked.
	r.box, err = box.New(settings.CPUs, memoryBytes)
	settings.MemoryByCgroup = r.box.LimitsMemory()
	// As in a container, the machine is as large as the box.
	if machine := &r.report.Machines[0]; settings.CPUs > 0 {
		machine.Cores = min(machine.Cores, settings.CPUs)
	}
	return err
}

// noteOutgrown tells of a contender that only a cgroup would have kept in its box.
func (r *run) noteOutgrown(c *contender) {
	for _, process := range c.Processes {
		if peak := process.PeakRSSBytes; r.box.MemoryBytes > 0 && !r.box.LimitsMemory() && peak != nil && *peak > float64(r.box.MemoryBytes) {
			c.Notes = append(c.Notes, schema.Warning{
				Code: "outgrew-box", Message: fmt.Sprintf("it held %.0f MiB, which is more than the %s of --memory", *peak/(1<<20), r.report.Settings.Memory),
				Advice: "use its figures with care: in a container of that size it would have been ended. Raise --memory, or lower its runtime's heap",
			})
			return
		}
	}
}
