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
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/formats/jmhjson"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/harness/ownloop"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// adaptiveWarmups share the warm-up time, so that a slow call does not stretch it much.
const adaptiveWarmups = 10

// ignoreLock passes over JMH's own lock, since a run of ours holds one already.
const ignoreLock = "-Djmh.ignoreLock=true"

var (
	warmupLine  = regexp.MustCompile(`(?m)^# Warmup Iteration +\d+: (\d+)[.,](\d+) .*ns/op`)
	failureLine = regexp.MustCompile(`<failure>\s+(.+)`)
)

// Drive runs one fork in JMH's own loop.
func (s *suite) Drive(ctx context.Context, job adapters.Job, target driver.Case, effort adapters.Effort) (adapters.Driven, error) {
	b, err := s.find(ctx, job, target.ID)
	if err != nil {
		return adapters.Driven{}, err
	}
	scratch, remove, err := cache.Scratch(adapterName)
	if err != nil {
		return adapters.Driven{}, err
	}
	defer remove()
	resultPath := filepath.Join(scratch, "result.json")
	var log strings.Builder
	args := slices.Concat([]string{ignoreLock, "@" + b.argsFile, "org.openjdk.jmh.Main"},
		b.effortArgs(effort), b.forkArgs(job), targetArgs(target), []string{"-rf", "json", "-rff", resultPath})
	kept, err := child.Run(ctx, job, child.Command{Path: job.Toolchain.Path, Args: args, Env: toolchain.JavaEnv(), Stdout: &log})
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
	b.weigh(&driven.Process.Samples, ownloop.SampleTime(effort))
	b.addWarmup(&driven.Process, log.String(), effort)
	return driven, nil
}

func (b *benchmark) warmup(effort adapters.Effort) (iterations int, each time.Duration) {
	if effort.Settings.WarmupMode == schema.ModeFixed || b.singleShot() {
		return ownloop.Warmups(effort), ownloop.SampleTime(effort)
	}
	iterations = min(adaptiveWarmups, ownloop.Warmups(effort))
	return iterations, max(effort.WarmupTime/time.Duration(iterations), time.Millisecond)
}

func (b *benchmark) effortArgs(effort adapters.Effort) []string {
	warmups, each := b.warmup(effort)
	mode := "avgt"
	if b.singleShot() {
		mode = "ss"
	}
	args := strings.Fields(fmt.Sprintf("-f 1 -wf 0 -bm %s -tu ns -foe true -wi %d -w %dms -wbs %d -i %d -r %dms",
		mode, warmups, each.Milliseconds(), b.BatchSize, effort.Settings.Samples, ownloop.SampleTime(effort).Milliseconds()))
	// Before 1.36 this profiler sleeps half a second in every iteration.
	if b.countable() && b.minorVersion() >= 36 {
		args = append(args, "-prof", "gc")
	}
	return args
}

// forkArgs replace all three lists of @Fork, which vmArgs has merged. JMH would split
// a list of one argument at its spaces, so none of the user's stands alone.
func (b *benchmark) forkArgs(job adapters.Job) []string {
	args := []string{"-jvm", job.Toolchain.Path, "-jvmArgsPrepend=" + ignoreLock, "-jvmArgsAppend=" + ignoreLock, "-jvmArgs=" + ignoreLock}
	for _, arg := range b.vmArgs(job.Runtime) {
		args = append(args, "-jvmArgs="+arg)
	}
	return args
}

func targetArgs(target driver.Case) []string {
	args := []string{"^" + regexp.QuoteMeta(target.ID) + "$"}
	for _, param := range target.Params {
		// JMH would split a value at its commas. Left alone, it runs those that it lists.
		if param.Text != "" && !strings.Contains(param.Text, ",") {
			args = append(args, "-p", param.Name+"="+param.Text)
		}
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
			return adapters.Driven{Process: result.Processes[0], RuntimeVersion: b.JDKVersion, HarnessVersion: b.HarnessVersion()}, nil
		}
	}
	return adapters.Driven{}, fmt.Errorf("JMH gave no result for %s %s; a value that is empty or holds a comma must be listed in @Param", target.ID, target.Params)
}

// weigh gives each iteration the number of calls that fit into its length, which
// JMH does not export. Were all to weigh the same, one that a pause had nearly
// filled would count many times over.
func (b *benchmark) weigh(samples *schema.Samples, length time.Duration) {
	if b.singleShot() {
		return
	}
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
func (b *benchmark) addWarmup(process *schema.Process, log string, effort adapters.Effort) {
	iterations, each := b.warmup(effort)
	matches := warmupLine.FindAllStringSubmatch(log, -1)
	if iterations == 0 || len(matches) != iterations {
		return
	}
	samples := formats.WarmupOf(process)
	for _, match := range matches {
		nsPerOp, _ := strconv.ParseFloat(match[1]+"."+match[2], 64) // the pattern admits only digits
		samples.ElapsedNs = append(samples.ElapsedNs, nsPerOp)
	}
	b.weigh(samples, each)
}
