// Package ownloop measures a benchmark in its own harness's loop, one process at a time,
// after a pilot if slow calls could make the samples asked for take too long. It is not an API.
package ownloop

import (
	"context"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// A process of at most fewIterations is not worth the launch of a pilot.
	fewIterations = 10
	// Samples shrink only if they would outlast patience. It is generous because a
	// pilot's call is cold, and so can seem much slower than it is.
	patience = 5 * time.Second
	// A forced collection matters from heavyBytesPerNs (100 MB/s), in samples below longSample.
	heavyBytesPerNs = 0.1
	longSample      = 500 * time.Millisecond
)

// Loop is one benchmark of a harness.
type Loop struct {
	Job adapters.Job
	// Process runs the harness once.
	Process func(context.Context, adapters.Job, adapters.Effort) (adapters.Driven, error)
	// FixedCounts is set if the harness takes every sample asked for, however slow a call is.
	FixedCounts bool
	// Collects is set if the harness forces an untimed collection before every sample.
	Collects bool

	// call is how long the pilot's call took, and 0 without one.
	call time.Duration
}

// Drive measures one process.
func (l *Loop) Drive(ctx context.Context, effort adapters.Effort) (adapters.Driven, error) {
	if l.FixedCounts && l.call == 0 && Warmups(effort)+effort.Settings.Samples > fewIterations {
		if err := l.pilot(ctx, effort); err != nil {
			return adapters.Driven{}, err
		}
	}
	effort = shrink(effort, l.call)
	driven, err := l.launch(ctx, effort)
	if err == nil && l.Collects {
		driven.Notes = append(driven.Notes, collectionNotes(&driven.Process.Samples, SampleTime(effort))...)
	}
	return driven, err
}

// pilot learns the length of a call from a process of one short sample.
func (l *Loop) pilot(ctx context.Context, effort adapters.Effort) error {
	effort.Settings.WarmupMode, effort.Settings.WarmupIterations = schema.ModeFixed, 0
	effort.Settings.Samples, effort.MeasureTime = 1, time.Millisecond
	driven, err := l.launch(ctx, effort)
	if err == nil && driven.Process.Samples.Len() > 0 {
		l.call = max(1, time.Duration(driven.Process.Samples.NsPerOp(0)))
	}
	return err
}

func (l *Loop) launch(ctx context.Context, effort adapters.Effort) (adapters.Driven, error) {
	job := l.Job
	if job.Timeout > 0 {
		// The harnesses spend up to as long again on calibration and collections.
		job.Timeout += 2 * time.Duration(Warmups(effort)+effort.Settings.Samples) * max(SampleTime(effort), l.call)
	}
	driven, err := l.Process(ctx, job, effort)
	if err != nil {
		return adapters.Driven{}, err
	}
	if driven.Process.Warmup != nil {
		driven.Process.Warmup.End = schema.WarmupFixed
	}
	return driven, formats.CheckProcess(&driven.Process)
}

// shrink asks for fewer samples of a slow call. Each is planned at half a call or
// more, so that a warm-up counted in samples shrinks too, and one call still fills it.
func shrink(effort adapters.Effort, call time.Duration) adapters.Effort {
	span, settings := max(effort.MeasureTime, patience), &effort.Settings
	if call*time.Duration(settings.Samples) > span {
		settings.Samples = min(max(int(span/call), settings.MinSamples, 1), settings.Samples)
		effort.MeasureTime = max(effort.MeasureTime, time.Duration(settings.Samples)*call/2)
	}
	return effort
}

func collectionNotes(samples *schema.Samples, length time.Duration) []schema.Warning {
	var bytes, ns float64
	for i, allocated := range samples.Readings[schema.AllocBytes] {
		bytes, ns = bytes+allocated, ns+samples.ElapsedNs[i]
	}
	if bytes <= heavyBytesPerNs*ns || length >= longSample {
		return nil
	}
	return []schema.Warning{{
		Code:    "forced-collection",
		Message: "it allocates over 100 MB/s, and its harness collects the garbage between samples, where that is not timed",
		Advice:  "use this time with care: it may be too low. Raise the setting sample_time to 125ms or more, or measure it as a plain function",
	}}
}

// SampleTime is the length of one iteration. The harnesses count in milliseconds.
func SampleTime(effort adapters.Effort) time.Duration {
	return max(effort.MeasureTime/time.Duration(max(effort.Settings.Samples, 1)), time.Millisecond).Round(time.Millisecond)
}

// Warmups is the number of warm-up iterations, each as long as a sample. We cannot
// steer these harnesses, so a warm-up that should adapt takes all its time.
func Warmups(effort adapters.Effort) int {
	if effort.Settings.WarmupMode == schema.ModeFixed {
		return effort.Settings.WarmupIterations
	}
	return max(int(effort.WarmupTime/SampleTime(effort)), 1)
}
