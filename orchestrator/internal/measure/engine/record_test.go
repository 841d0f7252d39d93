package engine

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

var recordFrom = flag.String("record", "", "add traces to testdata: `SUITE,FILTER,RUNTIME`")

// A line of a trace has a batch's ops, its time in units of traceTickNs, the
// microseconds that a fixed piece of Go work took on the same CPU right after it,
// and then its readings. The third number lets a test divide the machine's speed out.
const (
	traceLength, traceBatch = 30 * time.Second, 10 * time.Millisecond
	traceTickNs             = 1e4
	yardstickSuite          = "../../../../bench/accuracy/testdata/libraries"
)

// traceColumns have coarse units, which keep a trace small.
var traceColumns = []struct {
	metric schema.Metric
	unit   float64
}{
	{schema.Compiled, 1}, {schema.GCCount, 1}, {schema.GCPauseNs, 1e5}, {schema.CPUNs, 1e5},
	{schema.StarvedNs, 1e5}, {schema.AllocBytes, 1 << 16}, {schema.RSSBytes, 1 << 18},
}

// TestMain records instead of testing if asked to. That needs the machine to itself.
func TestMain(m *testing.M) {
	if flag.Parse(); *recordFrom == "" {
		os.Exit(m.Run())
	}
	if err := recordTraces(strings.Split(*recordFrom, ",")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func recordTraces(words []string) error {
	ctx := context.Background()
	reference, err := suite.Load(yardstickSuite, suite.Options{Adapters: catalog.All, Filter: "json", Runtimes: []string{"go"}})
	if err != nil {
		return err
	}
	yardstick, err := startContender(ctx, reference.Cases[0], reference.Cases[0].Contenders[0])
	if err != nil {
		return err
	}
	defer yardstick.Close()
	plan, err := suite.Load(words[0], suite.Options{Adapters: catalog.All, Filter: words[1], Runtimes: words[2:]})
	if err != nil {
		return err
	}
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			child, err := startContender(ctx, c, contender)
			if err != nil {
				return err
			}
			err = recordTrace(ctx, c.Benchmark+"."+contender.Runtime.Name, child, yardstick)
			if child.Close(); err != nil {
				return err
			}
		}
	}
	return nil
}

func startContender(ctx context.Context, c suite.Case, contender suite.Contender) (_ *usage.Observed, err error) {
	job := adapters.Job{Runtime: contender.Runtime.Runtime, Implementation: contender.Implementation, Params: c.Params, Dir: contender.Dir}
	if job.Toolchain, err = contender.Runtime.Via.Find(ctx, job.Runtime); err != nil {
		return nil, err
	}
	program, err := contender.Runtime.Via.Build(ctx, job)
	if err != nil {
		return nil, err
	}
	child, err := program.Launch(ctx, adapters.Launch{})
	if err != nil {
		return nil, err
	}
	return usage.Observe(child), nil
}

func recordTrace(ctx context.Context, name string, child, yardstick *usage.Observed) error {
	var content bytes.Buffer
	var cpu placement
	lines, _ := gzip.NewWriterLevel(&content, gzip.BestCompression)
	for ops, age := int64(1), 0.0; age < float64(traceLength); {
		_ = child.Resume()
		batch, err := cpu.run(ctx, child, ops)
		_ = child.Suspend()
		speed, yardstickErr := cpu.run(ctx, yardstick, 2)
		if err := errors.Join(err, yardstickErr); err != nil {
			return err
		}
		fmt.Fprintf(lines, "%d %.0f %.0f", ops, batch.ElapsedNs/traceTickNs, (speed.ElapsedNs-speed.Readings[schema.StarvedNs])/1e3)
		for _, column := range traceColumns {
			if reading, known := batch.Readings[column.metric]; known {
				fmt.Fprintf(lines, " %.0f", reading/column.unit)
			} else {
				fmt.Fprint(lines, " -")
			}
		}
		fmt.Fprintln(lines)
		age += batch.ElapsedNs
		if factor := float64(traceBatch) / batch.ElapsedNs; factor > 1.5 || factor < 0.3 {
			ops = max(1, int64(float64(ops)*min(10, factor)))
		}
	}
	return errors.Join(lines.Close(), os.WriteFile(filepath.Join("testdata", name+".trace.gz"), content.Bytes(), 0o644))
}
