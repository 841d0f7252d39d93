package policy

import (
	"math"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// firstLaunches show the spread, from which the full number follows.
const firstLaunches, mostLaunches = 10, 200

// Launches says how many rounds of launches a case should have in all, by the same
// two-stage rule as its processes. It gets each contender's values so far, and what they took.
func Launches(values [][]float64, spent time.Duration, settings schema.Settings) int {
	done := len(values[0])
	if done < firstLaunches {
		return firstLaunches
	}
	if spent >= time.Duration(len(values))*settings.Budget {
		return done
	}
	// Any two may be compared, and a ratio has the spread of both.
	widest := 0.0
	for _, own := range values {
		if first := own[:firstLaunches]; slices.Min(first) > 0 {
			mean := stats.Mean(first)
			widest = max(widest, math.Sqrt2*mean.HalfWidth()/mean.Value)
		}
	}
	excess := 100 * widest / settings.TargetWidthPct
	return int(math.Ceil(min(firstLaunches*excess*excess, mostLaunches)))
}
