package policy

import (
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// These numbers define the fixed and cv modes, which are there to reproduce other
// tools' methods. They are not tuned.
const (
	CollectEveryFixed = 20
	CollectEveryCV    = 10

	cvIterations, cvWindow = 50, 20
	cvChecks, cvCheckEvery = 3, 5
)

// MetCV says whether a cv warm-up ends with the last iteration of series.
func MetCV(series *schema.Samples, targetPct float64) bool {
	if series.Len() < cvIterations || series.Len()%cvCheckEvery != 0 {
		return false
	}
	for check := range cvChecks {
		var window stats.Moments
		for i := range cvWindow {
			window.Add(series.NsPerOp(series.Len()-check*cvCheckEvery-1-i), 1)
		}
		// Identical times of zero have no CV, and count as calm.
		if window.CVPct() >= targetPct {
			return false
		}
	}
	return true
}
