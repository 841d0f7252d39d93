package gotest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/harness/ownloop"
	"github.com/orchestrate/orchestrate/adapters/lang/golang/profiler"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// teardown is how long Cleanup functions and the end of TestMain may take.
	teardown = 10 * time.Second
	// probeVersion must change with the probe's rules, since what it finds is cached.
	probeVersion = "1"
)

var (
	errOwnTime = errors.New("it reports its own ns/op")
	// nativeFlags are those that mean something only to go test's own loop.
	nativeFlags = regexp.MustCompile(`(^| )--?test\.(cpu[= ]\d+,|(\w*profile|trace)\b)`)
	// probing keeps probes from disturbing each other.
	probing sync.Mutex
)

// Program steps a benchmark if that gives the time that go test would.
func (p *project) Program(ctx context.Context, job adapters.Job, c driver.Case, native adapters.Program) (adapters.Program, error) {
	binary, name, err := p.locate(ctx, job, c)
	if err != nil {
		return adapters.Program{}, err
	}
	native.Build, native.OwnLoop.Drive = binary.build, heedingLength(native.OwnLoop.Drive)
	switch {
	case p.native:
		return native, nil
	case binary.unsteppable != nil:
		return fallBack(native, binary.unsteppable), nil
	case nativeFlags.MatchString(strings.Join(job.Runtime.Args, " ")):
		return fallBack(native, errors.New("the runtime's args ask for a profile, a trace or several CPU counts")), nil
	}
	stepped := binary.stepped(job, name)
	stepped.LeastBatch, err = cachedProbe(ctx, job, name, stepped)
	_, depends := errors.AsType[dependsOnN](err)
	switch {
	case err == nil || errors.Is(err, adapters.ErrTimeout) || ctx.Err() != nil:
		return stepped, err
	case depends:
		native.LeastBatch = defaultBenchTime
		return fallBack(native, err), nil
	case errors.Is(err, errOwnTime):
		return fallBack(native, err), nil
	}
	return retry(native, err), nil
}

func (t *testBinary) stepped(job adapters.Job, name string) adapters.Program {
	command := t.command(job, "-test.bench="+exactly(name))
	command.Env, command.Teardown = []string{"ORCHESTRATE_BENCHMARK=" + name}, teardown
	command.Profiler, job.Dir = profiler.Of(t.module), t.folder
	program := t.compiled.LaidOut(t.path, func(executable string) adapters.Program {
		command := command
		command.Path = executable
		return child.Program(job, command, t.build)
	})
	program.NoResult = true
	return program
}

// cachedProbe keeps only a finding that allows stepping. Any other may be owed to
// a busy machine or a passing failure, and deserves another look next time.
func cachedProbe(ctx context.Context, job adapters.Job, name string, program adapters.Program) (time.Duration, error) {
	const file = "least-batch"
	key := cache.NewKey("gotest-probe", probeVersion, program.Build.Digest, name).Text(job.Runtime.Args...).Text(toolchain.GoEnv(job.Runtime)...)
	dir, _, err := cache.Get(ctx, key, func(dir string) error {
		least, err := probe(ctx, program)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, file), []byte(least.String()), 0o600)
	})
	if err != nil {
		return 0, err
	}
	text, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		return 0, err
	}
	return time.ParseDuration(string(text))
}

func probe(ctx context.Context, program adapters.Program) (time.Duration, error) {
	probing.Lock()
	defer probing.Unlock()
	process, err := program.Launch(ctx, adapters.Launch{})
	if err != nil {
		return 0, err
	}
	defer process.Close()
	return leastBatch(func(n int64) (timing, error) {
		start := time.Now()
		batch, err := process.Run(ctx, adapters.Request{Ops: n})
		if _, own := batch.Readings[schema.Custom("ns/op")]; own {
			err = errOwnTime
		}
		return timingOf(n, batch.ElapsedNs, time.Since(start)), err
	})
}

func fallBack(native adapters.Program, reason error) adapters.Program {
	native = native.InOwnLoop(reason.Error())
	if errors.Is(reason, errIgnoresN) {
		native.Notes = append(native.Notes, schema.Warning{
			Code:    "implausible-time",
			Message: "it takes no longer with a larger b.N, so its time per operation means nothing",
			Advice:  "Do not use this time. Put the work in a loop: for b.Loop() { … }.",
		})
	}
	return native
}

// retry leaves a benchmark that failed when stepped to go test. Most fail there too,
// and then its message says all.
func retry(native adapters.Program, failure error) adapters.Program {
	return native.InOwnLoop(fmt.Sprintf("stepping it failed (%v)", failure))
}

type drive = func(context.Context, adapters.Effort) (adapters.Driven, error)

// heedingLength takes few samples, each as long as go test's by default, where shorter
// ones would give another time. Its search for b.N is then the warm-up.
func heedingLength(usual drive) drive {
	return func(ctx context.Context, effort adapters.Effort) (adapters.Driven, error) {
		if settings := &effort.Settings; effort.LeastBatch >= defaultBenchTime && ownloop.SampleTime(effort) < defaultBenchTime {
			settings.WarmupMode, settings.WarmupIterations = schema.ModeFixed, 0
			settings.Samples = max(1, int(effort.MeasureTime/defaultBenchTime))
			effort.MeasureTime = time.Duration(settings.Samples) * defaultBenchTime
		}
		return usual(ctx, effort)
	}
}
