package analysis

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/doubt"
	"github.com/orchestrate/orchestrate/schema"
)

// withheld gives the code of the warning for which a ratio gets no verdict, or "".
func withheld(r, baseline *reading) string {
	if r.measure.IsLatency() && r.Processes[0].Served.Rate != baseline.Processes[0].Served.Rate {
		return schema.WithheldRates
	}
	for _, kind := range doubt.Kinds {
		if own, other := r.suffers(kind), baseline.suffers(kind); own != other || own && kind.Spoils == doubt.Always {
			return kind.Code
		}
	}
	return ""
}

// usable leaves out of one case's readings those for which a verdict would be withheld.
func usable(readings []*reading) []*reading {
	spoiling := slices.DeleteFunc(slices.Clone(doubt.Kinds), func(kind doubt.Kind) bool {
		return kind.Spoils != doubt.Always && !slices.ContainsFunc(readings, func(r *reading) bool { return !r.suffers(kind) })
	})
	return slices.DeleteFunc(slices.Clone(readings), func(r *reading) bool { return !r.comparable() || slices.ContainsFunc(spoiling, r.suffers) })
}

// suffers is false of start-up, which is over before any of these faults begins.
func (r *reading) suffers(kind doubt.Kind) bool {
	switch {
	case kind.OneMeasure:
		return r.spoiledBy() == kind.Code
	case kind.Spoils == 0 || r.measure.AtStartup():
		return false
	case kind.Code == doubt.Unsettled:
		return r.isUpperBound()
	}
	return slices.ContainsFunc(r.Notes, func(note schema.Warning) bool { return note.Code == kind.Code })
}

func (r *reading) isUpperBound() bool {
	return !r.measure.AtStartup() && (r.Summary != nil && r.Summary.UpperBound || slices.ContainsFunc(r.Processes, ranCold))
}

func ranCold(p schema.Process) bool { return p.Warmup != nil && p.Warmup.Cold }

func (r *reading) spoiledBy() string {
	if find := yardsticks[r.measure].spoiledBy; find != nil {
		if warning := find(r.Processes); warning != nil {
			return warning.Code
		}
	}
	return ""
}
