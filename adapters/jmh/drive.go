package jmh

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/child"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/formats/jmhjson"
	"github.com/orchestrate/orchestrate/schema"
)

// adaptiveWarmups share the warm-up time, so that a slow call does not stretch it much.
const adaptiveWarmups = 10

var (
	warmupLine  = regexp.MustCompile(`(?m)^# Warmup Iteration +\d+: (\d+)[.,](\d+) .*ns/op`)
	failureLine = regexp.MustCompile(`<failure>\s+(.+)`)
)

// Drive runs one fork in average-time mode, whatever the annotations say.
func (j jar) Drive(ctx context.Context, job adapters.Job, target driver.Case, effort adapters.Effort) (adapters.Driven, error) {
	scratch, err := os.MkdirTemp("", "orchestrate-jmh-")
	if err != nil {
		return adapters.Driven{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	resultPath := filepath.Join(scratch, "result.json")
	var log strings.Builder
	command := j.command(job, slices.Concat(effortArgs(effort), targetArgs(job, target), []string{"-rf", "json", "-rff", resultPath})...)
	command.Stdout = &log
	kept, err := child.Run(ctx, job, command)
	if match := failureLine.FindStringSubmatch(log.String()); match != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s failed: %s", target.ID, child.NewOutput(job.Runtime).Hide(strings.TrimSpace(match[1])))
	} else if err != nil {
		err = fmt.Errorf("JMH did not finish: %w", err)
	}
	var driven adapters.Driven
	if err == nil {
		driven, err = readDriven(resultPath, target)
	}
	if err != nil {
		return adapters.Driven{}, &adapters.Failure{Err: err, Output: kept}
	}
	weigh(&driven.Process.Samples, driver.SampleTime(effort))
	addWarmup(&driven.Process, log.String(), effort)
	return driven, nil
}

func warmupOf(effort adapters.Effort) (iterations int, each time.Duration) {
	if effort.Settings.WarmupMode == schema.ModeFixed {
		return effort.Settings.WarmupIterations, driver.SampleTime(effort)
	}
	iterations = min(adaptiveWarmups, driver.Warmups(effort))
	return iterations, max(effort.WarmupTime/time.Duration(iterations), time.Millisecond)
}

func effortArgs(effort adapters.Effort) []string {
	warmups, each := warmupOf(effort)
	return strings.Fields(fmt.Sprintf("-f 1 -wf 0 -bm avgt -tu ns -foe true -prof gc -wi %d -w %dms -i %d -r %dms",
		warmups, each.Milliseconds(), effort.Settings.Samples, driver.SampleTime(effort).Milliseconds()))
}

func targetArgs(job adapters.Job, target driver.Case) []string {
	args := []string{"^" + regexp.QuoteMeta(target.ID) + "$"}
	for _, param := range target.Params {
		// JMH would split a value at its commas. Left alone, it runs those that it lists.
		if param.Text != "" && !strings.Contains(param.Text, ",") {
			args = append(args, "-p", param.Name+"="+param.Text)
		}
	}
	// Unlike -jvmArgs and -jvmArgsAppend, this keeps what @Fork usually sets.
	for _, arg := range job.Runtime.Args {
		args = append(args, "-jvmArgsPrepend="+arg)
	}
	return args
}

func readDriven(path string, target driver.Case) (adapters.Driven, error) {
	var written []jmhjson.Benchmark
	content, err := os.ReadFile(path)
	if err == nil {
		written, err = jmhjson.Decode(bytes.NewReader(content))
	}
	if err != nil {
		return adapters.Driven{}, fmt.Errorf("JMH wrote no result: %w", err)
	}
	for _, b := range written {
		differs := slices.ContainsFunc(target.Params, func(p schema.Param) bool { return b.Params[p.Name] != p.Text })
		if result := b.Result(""); !differs && len(result.Processes) == 1 && result.Processes[0].Samples.Len() > 0 {
			return adapters.Driven{Process: result.Processes[0], RuntimeVersion: b.JDKVersion, HarnessVersion: b.HarnessVersion(), Notes: notes(&b)}, nil
		}
	}
	return adapters.Driven{}, fmt.Errorf("JMH gave no result for %s %s; a value that is empty or holds a comma must be listed in @Param", target.ID, target.Params)
}

// notes name the annotations that make an operation something other than one call alone.
func notes(b *jmhjson.Benchmark) []schema.Warning {
	if b.Threads <= 1 && b.BatchSize <= 1 {
		return nil
	}
	return []schema.Warning{{
		Code:    "harness-operation",
		Message: fmt.Sprintf("JMH's annotations set threads to %d and the batch size to %d; the time is that of one batch on one thread", b.Threads, b.BatchSize),
		Advice:  "Compare it only with benchmarks that do the same.",
	}}
}

// weigh gives each iteration the number of calls that fit into its length, which
// JMH does not export. Were all to weigh the same, one that a pause had nearly
// filled would count many times over.
func weigh(samples *schema.Samples, length time.Duration) {
	allocated := samples.Readings[schema.AllocBytes]
	for i, nsPerOp := range samples.ElapsedNs {
		ops := max(math.Round(float64(length)/nsPerOp), 1)
		samples.ElapsedNs[i], samples.Ops = nsPerOp*ops, append(samples.Ops, ops)
		if i < len(allocated) {
			allocated[i] *= ops
		}
	}
}

// addWarmup reads the log, since the JSON has no warm-up. If the benchmark's own
// prints hide an iteration, none is kept.
func addWarmup(process *schema.Process, log string, effort adapters.Effort) {
	iterations, each := warmupOf(effort)
	matches := warmupLine.FindAllStringSubmatch(log, -1)
	if iterations == 0 || len(matches) != iterations {
		return
	}
	samples := formats.WarmupOf(process)
	for _, match := range matches {
		nsPerOp, _ := strconv.ParseFloat(match[1]+"."+match[2], 64) // the pattern admits only digits
		samples.ElapsedNs = append(samples.ElapsedNs, nsPerOp)
	}
	weigh(samples, each)
}
