package policy

import (
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// briefShare of the settings' samples is the fewest that a brief process takes.
	briefShare = 1.0 / 6
	// briefWidths is how many times the settings' target width a brief process may be off by.
	briefWidths = 3
	// briefSample is the length of its samples, where it starts so soon that even the fewest would outlast that.
	briefSample = 2500 * time.Microsecond
	// BriefSpell is how long a brief process that has no compiler must have been steady.
	BriefSpell = 30 * time.Millisecond
)

// Brief gives the settings for processes that are measured about as long as each took to start
// and warm up. Where that is cheap, many short processes decide a limit sooner than few long ones.
func Brief(settings schema.Settings, startup time.Duration) schema.Settings {
	if settings.MinSamples < settings.Samples {
		fewest := max(int(briefShare*float64(settings.Samples)), settings.MinSamples)
		if startup < 2*time.Duration(fewest)*settings.SampleTime {
			settings.SampleTime = min(settings.SampleTime, briefSample)
			startup /= 2
		}
		worthwhile := max(int(startup/settings.SampleTime), fewest)
		settings.Samples, settings.TargetWidthPct = min(settings.Samples, worthwhile), briefWidths*settings.TargetWidthPct
	}
	return settings
}

// Lengthened gives more samples to a case that the usual number of brief processes has not decided, as on
// a busy machine. Before that, processes and layouts differ by more than their samples explain.
func Lengthened(first schema.Turns, set int, settings schema.Settings) schema.Turns {
	first.Samples = max(first.Samples, min(settings.Samples, first.Samples*(1+set/settings.MaxProcesses)))
	return first
}
