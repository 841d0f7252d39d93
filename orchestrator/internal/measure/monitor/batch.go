package monitor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/shirou/gopsutil/v3/cpu"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	defaultBackground = time.Second
	rampUpShare       = 0.2
	rampDownShare     = 0.1
	// fewSamples is the number of steady rows below which a result has a warning.
	fewSamples = 5
)

// Batch is a valid spec that is ready to run.
type Batch struct {
	Spec
	// Dir is the working directory of the scripts and the target.
	Dir string
	// OnScript is called before each script, with its index and name.
	OnScript func(index int, name string)
}

// Run gives one result per script. After an interruption it gives those that
// were complete, with the error.
func (b *Batch) Run(ctx context.Context) ([]schema.Result, error) {
	cores, err := cpu.CountsWithContext(ctx, true)
	if err != nil {
		return nil, fmt.Errorf("counting cores: %w", err)
	}
	target, err := b.openTarget(ctx)
	if err != nil {
		return nil, err
	}
	defer target.close()
	var results []schema.Result
	for i, script := range b.Scripts {
		b.OnScript(i, script.name())
		load := &schema.Load{Command: script.Run, Target: target.kind, Cores: cores}
		output, err := b.measure(ctx, target, load)
		if ctx.Err() != nil {
			return results, ctx.Err()
		}
		result := schema.Result{Benchmark: script.name(), Runtime: b.Label(), Load: load}
		if conclude(&result, target.explain(err)); result.Status != schema.StatusOK {
			result.Output = output
		}
		results = append(results, result)
	}
	return results, nil
}

// measure runs one script and returns what it printed.
func (b *Batch) measure(ctx context.Context, target *target, load *schema.Load) (output string, err error) {
	if load.Background, err = b.background(ctx, target); err != nil {
		return "", err
	}
	sampler, err := newSampler(target.tree)
	if err != nil {
		return "", err
	}
	script, err := b.start(load.Command)
	if err != nil {
		return "", err
	}
	err = b.watch(ctx, script, sampler)
	output = script.stop()
	load.Series, load.DurationNs = sampler.series, float64(script.endedAt.Sub(sampler.began))
	load.RampUpNs = nanosecondsOr(b.RampUp, rampUpShare*load.DurationNs)
	load.RampDownNs = nanosecondsOr(b.RampDown, rampDownShare*load.DurationNs)
	if err == nil && script.err != nil {
		err = fmt.Errorf("the script failed: %w", script.err)
	}
	return output, err
}

func nanosecondsOr(given *time.Duration, fallbackNs float64) float64 {
	if given == nil {
		return fallbackNs
	}
	return float64(*given)
}

func (b *Batch) background(ctx context.Context, target *target) (schema.LoadSeries, error) {
	length := *cmp.Or(b.Background, new(defaultBackground))
	if length == 0 {
		return schema.LoadSeries{}, nil
	}
	sampler, err := newSampler(target.tree)
	if err == nil {
		err = sleep(ctx, length)
	}
	if err == nil {
		err = sampler.sample()
	}
	return sampler.series, err
}

// watch samples until the script ends.
func (b *Batch) watch(ctx context.Context, script *program, sampler *sampler) (err error) {
	if b.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, b.Timeout, fmt.Errorf("%w: still running after %v; raise the timeout", adapters.ErrTimeout, b.Timeout))
		defer cancel()
	}
	if sampler.target != nil {
		return b.sampleUntilEnd(ctx, script, sampler)
	}
	if sampler.target, err = usage.Follow(script.pid); err == nil {
		defer sampler.target.Close()
		err = b.sampleUntilEnd(ctx, script, sampler)
	}
	if errors.Is(err, usage.ErrEnded) {
		<-script.ended
		return nil
	}
	return err
}

func (b *Batch) sampleUntilEnd(ctx context.Context, script *program, sampler *sampler) error {
	for {
		select {
		case <-script.ended:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(cmp.Or(b.Interval, intervalAt(time.Since(sampler.began)))):
			if err := sampler.sample(); err != nil {
				return err
			}
		}
	}
}

// conclude sets a result's status and, if all went well, its figures.
func conclude(result *schema.Result, err error) {
	load := result.Load
	if err == nil {
		if load.Summary = analysis.SummarizeLoad(load); load.Summary == nil {
			err = fmt.Errorf("the script ran for %v, which leaves no sample after trimming; run it for longer, or shorten the interval or the ramps",
				time.Duration(load.DurationNs).Round(time.Millisecond))
		}
	}
	switch {
	case errors.Is(err, adapters.ErrTimeout):
		result.Status, result.Reason = schema.StatusTimeout, err.Error()
	case err != nil:
		result.Status, result.Reason = schema.StatusFailed, err.Error()
	default:
		result.Status = schema.StatusOK
		if load.Summary.Samples < fewSamples {
			result.Notes = []schema.Warning{{
				Code:    "short-load",
				Message: fmt.Sprintf("only %d of its samples are left after trimming the start and the end", load.Summary.Samples),
				Advice:  "use its figures as rough ones. Run the script for longer, or shorten the interval",
			}}
		}
	}
}
