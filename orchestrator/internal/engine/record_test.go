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
	"github.com/orchestrate/orchestrate/orchestrator/internal/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/suite"
	"github.com/orchestrate/orchestrate/orchestrator/internal/usage"
	"github.com/orchestrate/orchestrate/schema"
)

var recordFrom = flag.String("record", "", "add traces to testdata: `SUITE,FILTER,RUNTIME`")

const traceLength, traceBatch = 30 * time.Second, 10 * time.Millisecond

// traceColumns follow ops and elapsed time in each line of a trace. Coarse units keep it small.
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
	plan, err := suite.Load(words[0], suite.Options{Adapters: catalog.All, Filter: words[1], Runtimes: words[2:]})
	if err != nil {
		return err
	}
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			job := adapters.Job{Runtime: contender.Runtime.Runtime, Implementation: contender.Implementation, Params: c.Params, Dir: contender.Dir}
			if err := recordTrace(c.Benchmark+"."+contender.Runtime.Name, contender.Runtime.Via, job); err != nil {
				return err
			}
		}
	}
	return nil
}

func recordTrace(name string, adapter *adapters.Adapter, job adapters.Job) (err error) {
	ctx := context.Background()
	if job.Toolchain, err = adapter.Find(ctx, job.Runtime); err != nil {
		return err
	}
	program, err := adapter.Build(ctx, job)
	if err != nil {
		return err
	}
	started, err := program.Start(ctx)
	if err != nil {
		return err
	}
	child := usage.Observe(started)
	defer child.Close()
	var content bytes.Buffer
	lines, _ := gzip.NewWriterLevel(&content, gzip.BestCompression)
	for ops, start := int64(1), time.Now(); time.Since(start) < traceLength; {
		batch, err := child.Run(ctx, adapters.Request{Ops: ops})
		if err != nil {
			return err
		}
		fmt.Fprintf(lines, "%d %.0f", ops, batch.ElapsedNs/1e4)
		for _, column := range traceColumns {
			if reading, known := batch.Readings[column.metric]; known {
				fmt.Fprintf(lines, " %.0f", reading/column.unit)
			} else {
				fmt.Fprint(lines, " -")
			}
		}
		fmt.Fprintln(lines)
		if factor := float64(traceBatch) / batch.ElapsedNs; factor > 1.5 || factor < 0.3 {
			ops = max(1, int64(float64(ops)*min(10, factor)))
		}
	}
	return errors.Join(lines.Close(), os.WriteFile(filepath.Join("testdata", name+".trace.gz"), content.Bytes(), 0o644))
}
