// Command conformance runs a project's benchmarks under their own harness and under
// orchestrate, and compares rows, failures and times. Run it from anywhere:
//
//	conformance -orchestrate ./orchestrate gotest=$GOROOT/src/strings,Index jmh=target/benchmarks.jar
//
// It reads each harness's answer with code of its own, so that a mistake in the
// product's readers cannot hide. It exits with 1 if a row is lost or a failure disagrees.
package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// harness is what must be known to compare one kind of project.
type harness struct {
	// key is the one of a suite's implementation that takes the project's path.
	key string
	// own runs the project as its author would.
	own func(context.Context, project) ([]row, error)
}

// harnesses are by the name of their adapter.
var harnesses = map[string]harness{
	"gotest":          {"package", goTestRows},
	"jmh":             {"jar", jmhRows},
	"benchmarkdotnet": {"project", benchmarkDotNetRows},
	"tinybench":       {"source", scriptRows},
	"mitata":          {"source", scriptRows},
	"vitest":          {"source", vitestRows},
	"pytest":          {"source", pytestRows},
	"cargobench":      {"project", cargoRows},
	"cppbench":        {"project", googleRows},
}

// project is one argument.
type project struct {
	adapter, path string
	// filter is a regular expression for both sides. Only the rows that the harness gives are compared.
	filter string
	// length is of one measurement, where the harness takes a flag for it.
	length time.Duration
	// scratch is an empty folder.
	scratch string
}

var (
	orchestrate = flag.String("orchestrate", "orchestrate", "the `program` to try")
	runFlags    = flag.String("flags", "--preset fast", "`flags` for orchestrate run")
	length      = flag.Duration("time", time.Second, "how long the harness measures at a time")
	trials      = flag.Int("trials", 0, "also compare each row with itself `N` times, here and under its harness in as long")
	rowsOnly    = flag.Bool("rows-only", false, "measure as briefly as can be, and compare no times")
)

func main() {
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: conformance [flags] HARNESS=PATH[,FILTER]...\nharnesses: %s\n", strings.Join(slices.Sorted(maps.Keys(harnesses)), ", "))
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	if *rowsOnly {
		*length, *runFlags = 10*time.Millisecond, *runFlags+" --processes 1 --samples 3 --warmup 1"
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	agreed := compareAll(ctx, flag.Args())
	if stop(); !agreed {
		os.Exit(1)
	}
}

func compareAll(ctx context.Context, args []string) bool {
	total, complete := tally{}, true
	fmt.Println(header)
	for _, arg := range args {
		found, err := compareProject(ctx, arg)
		if err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", arg, err)
			complete = false
			continue
		}
		fmt.Println(found.line(arg))
		for _, remark := range found.remarks {
			fmt.Fprintln(os.Stderr, "   ", remark)
		}
		total.add(found)
	}
	fmt.Println(total.line("all"))
	return complete && total.lost+total.disagreeing == 0
}

func compareProject(ctx context.Context, arg string) (found tally, err error) {
	p := project{length: *length}
	p.adapter, p.path, _ = strings.Cut(arg, "=")
	p.path, p.filter, _ = strings.Cut(p.path, ",")
	h, known := harnesses[p.adapter]
	if !known {
		return found, fmt.Errorf("there is no harness %q", p.adapter)
	}
	if p.path, err = filepath.Abs(p.path); err != nil {
		return found, err
	}
	if p.scratch, err = os.MkdirTemp("", "conformance-"); err != nil {
		return found, err
	}
	defer os.RemoveAll(p.scratch)
	theirs, err := h.own(ctx, p)
	if len(theirs) == 0 {
		return found, fmt.Errorf("its own harness gave no rows (%w)", err)
	}
	ours, err := ourRows(ctx, p, h.key, "once")
	if found = compare(theirs, ours, !*rowsOnly); err == nil && *trials > 0 {
		var remark string
		remark, err = compareErrors(ctx, h, p)
		found.remarks = append(found.remarks, remark)
	}
	return found, err
}
