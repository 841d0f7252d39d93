package engine

import (
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const launchTime = 300 * time.Millisecond

// Progress is how far the sampling of one case has come.
type Progress struct {
	Sets, Contenders int
	Elapsed          time.Duration
	// WidthPct is the widest half-interval so far.
	WidthPct float64
}

// Stop says why no set should follow, or is empty. It never looks at a ratio's
// distance from 1: stopping on significance would manufacture differences.
func (p Progress) Stop(settings schema.Settings) schema.Stop {
	switch {
	case p.Sets < settings.Processes:
		return ""
	case p.WidthPct <= settings.TargetWidthPct:
		return schema.StopPrecise
	case p.Sets >= settings.MaxProcesses:
		return schema.StopProcesses
	case p.Elapsed+p.perSet() > p.budget(settings):
		return schema.StopBudget
	}
	return ""
}

// Remaining is how much longer the case takes unless it turns precise first.
func (p Progress) Remaining(settings schema.Settings) time.Duration {
	if p.Sets == 0 {
		// A first guess: a process spends about as long warming up as being measured.
		perProcess := 2*time.Duration(settings.Samples)*settings.SampleTime + launchTime
		p.Sets, p.Elapsed = 1, time.Duration(p.Contenders)*perProcess
		return p.Elapsed + p.Remaining(settings)
	}
	sets := min(settings.MaxProcesses, max(settings.Processes, int(p.budget(settings)/max(1, p.perSet()))))
	return time.Duration(max(0, sets-p.Sets)) * p.perSet()
}

func (p Progress) perSet() time.Duration { return p.Elapsed / time.Duration(p.Sets) }

func (p Progress) budget(settings schema.Settings) time.Duration {
	return time.Duration(p.Contenders) * settings.Budget
}
