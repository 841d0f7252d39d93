package gotest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/formats/gobench"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/harness/ownloop"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// adaptiveWarmups let the heap and caches settle. Go has no compiler to wait for.
const adaptiveWarmups = 3

// Drive runs go test's own loop, and takes the first repeats of -count for the warm-up.
func (p *project) Drive(ctx context.Context, job adapters.Job, c driver.Case, effort adapters.Effort) (adapters.Driven, error) {
	binary, name, err := p.locate(ctx, &job, c)
	if err != nil {
		return adapters.Driven{}, err
	}
	stored, _ := companies.Load(c.ID)
	company, _ := stored.(needsCompany)
	benchTime := ownloop.SampleTime(effort).String()
	if job.Timeout *= time.Duration(1 + len(company)); len(company) == 0 {
		if benchTime, err = p.benchTime(ctx, job, binary, name, ownloop.SampleTime(effort)); err != nil {
			return adapters.Driven{}, err
		}
	}
	warmups := ownloop.Warmups(effort)
	if effort.Settings.WarmupMode != schema.ModeFixed {
		warmups = min(warmups, adaptiveWarmups)
	}
	count := warmups + effort.Settings.Samples
	samples, err := binary.measure(ctx, job, name, benchTime, count, company...)
	if err != nil {
		return adapters.Driven{}, err
	}
	process := schema.Process{Samples: rows(samples, warmups, count)}
	if warmups > 0 {
		process.Warmup = &schema.Warmup{Samples: rows(samples, 0, warmups)}
	}
	return adapters.Driven{Process: process, RuntimeVersion: binary.version, HarnessVersion: "go test", Notes: formats.TimeNotes(process)}, nil
}

// benchTime is the sample's length, or a count for a benchmark whose timer is mostly stopped.
func (p *project) benchTime(ctx context.Context, job adapters.Job, binary *testBinary, name string, sample time.Duration) (string, error) {
	key := fmt.Sprint(binary.path, name, job.Runtime.Args)
	pause, known := p.pauses.Load(key)
	if !known {
		found, err := pauseOf(func(n int64) (timing, error) {
			start := time.Now()
			samples, err := binary.measure(ctx, job, name, fmt.Sprint(n, "x"), 1)
			if err != nil {
				return timing{}, err
			}
			return timingOf(n, samples.ElapsedNs[0], time.Since(start)), nil
		})
		if err != nil && !errors.Is(err, errIgnoresN) {
			return "", err
		}
		pause, _ = p.pauses.LoadOrStore(key, found)
	}
	if pause := pause.(time.Duration); pause > 0 {
		return fmt.Sprint(max(1, int64(untimedAllowance*sample/pause)), "x"), nil
	}
	return sample.String(), nil
}

func (t *testBinary) measure(ctx context.Context, job adapters.Job, name, benchTime string, count int, company ...string) (schema.Samples, error) {
	stdout, kept, err := t.run(ctx, job, "-test.bench="+anyOf(append(slices.Clone(company), name)), "-test.benchmem", "-test.benchtime="+benchTime, fmt.Sprint("-test.count=", count))
	printed := gobench.ReadLaunch(stdout)
	samples, problem := samplesOf(printed, name, count)
	if err != nil && !printed.Failed {
		problem = fmt.Errorf("%s did not finish: %w", name, err)
	}
	if problem == nil {
		return samples, nil
	}
	if printed.Failed {
		problem = errors.New(child.NewOutput(job.Runtime).Hide(problem.Error()))
	}
	return schema.Samples{}, &adapters.Failure{Err: problem, Output: kept}
}

// samplesOf does not trust the exit status, which a TestMain may swallow.
func samplesOf(printed gobench.Launch, id string, count int) (schema.Samples, error) {
	var samples []schema.Samples
	for _, s := range printed.Series {
		if s.Status == schema.StatusFailed {
			return schema.Samples{}, fmt.Errorf("%s failed: %s", s.Name, s.Reason)
		}
		if s.IsOf(id) {
			for _, process := range s.Processes {
				samples = append(samples, process.Samples)
			}
		}
	}
	if len(samples) != 1 || samples[0].Len() != count {
		return schema.Samples{}, fmt.Errorf("%s did not print one series of %d times in ns/op; it may have skipped itself or exited early", id, count)
	}
	return samples[0], nil
}

func rows(all schema.Samples, from, to int) schema.Samples {
	part := schema.Samples{ElapsedNs: all.ElapsedNs[from:to], Ops: all.Ops[from:to], Readings: map[schema.Metric][]float64{}}
	for metric, column := range all.Readings {
		if len(column) == all.Len() {
			part.Readings[metric] = column[from:to]
		}
	}
	return part
}
