package usage

import (
	"math"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// crowdedShare of the cores that were wanted must have gone to others. A side thread
	// that runs for less than that share wants no core of its own.
	crowdedShare = 0.1
	// idleError is two of the ticks in which the kernel gives idle time.
	idleError = 20 * time.Millisecond
)

// room is the CPU time that we and our ended children had, and that which nobody wanted.
type room struct{ ours, idle time.Duration }

// WatchCrowding is for processes whose threads cannot be followed: whole commands, and other
// harnesses' loops. Once they have ended, notes warns if other programs left them too little.
func WatchCrowding() (notes func() []schema.Warning) {
	before, known := roomSoFar()
	start := time.Now()
	return func() []schema.Warning {
		after, _ := roomSoFar()
		if !known || !(room{after.ours - before.ours, after.idle - before.idle}).crowded(time.Since(start)) {
			return nil
		}
		return []schema.Warning{{
			Code:    "starved",
			Message: "the machine was busy, so it may have waited for a CPU",
			Advice:  "use this time with care: it may be far too high, and its ratio may be off. Close other programs and run again; orchestrate doctor shows the load",
		}}
	}
}

func (r room) crowded(span time.Duration) bool {
	cores := max(1, math.Ceil(float64(r.ours)/float64(span)-crowdedShare))
	return float64(r.ours+r.idle+idleError) < (1-crowdedShare)*cores*float64(span)
}
