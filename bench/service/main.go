// Command service measures orchestrate http on servers whose answers are known, beside
// wrk. It uses orchestrate from outside, as a user does. Run it from the repository's
// root, with nothing else running.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// usualSteps take long beside the HTTP around them, so that 10% more is nearly 10% more CPU per request.
	usualSteps               = 500_000
	stallPeriod, stallLength = time.Second, 100 * time.Millisecond
)

// A row measures one trial, and says what came of it.
var rows = map[string]func(*lab) string{"planted": planted, "same": same, "stall": stall, "alone": aloneGo, "heap": aloneJava, "generator": generator, "builtin": builtin}

func main() {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
		serve(os.Args[2:])
	}
	trials := flag.Int("trials", 1, "run each row `N` times")
	flags := flag.String("flags", "", "give orchestrate these `FLAGS` too, such as --preset fast")
	long := flag.Duration("long", time.Minute, "the `DURATION` of a run alone")
	results := flag.String("results", "service-results", "`folder` that keeps the reports")
	flag.Parse()
	must(os.MkdirAll(*results, 0o755))
	l := &lab{program: filepath.Join(*results, "orchestrate"), flags: strings.Fields(*flags), long: *long}
	execute(exec.Command("go", "build", "-trimpath", "-o", l.program, "./orchestrator/cmd/orchestrate"))
	for _, row := range flag.Args() {
		if rows[row] == nil {
			log.Fatalf("there is no row %q; choose among planted, same, stall, alone, heap, generator and builtin", row)
		}
		for trial := range *trials {
			l.report = filepath.Join(*results, fmt.Sprintf("%s-%d.json", row, trial))
			fmt.Println(row, trial, rows[row](l))
		}
	}
}

func server(flags string, values ...any) string {
	self, err := os.Executable()
	must(err)
	return shellquote.Join(self) + " serve " + fmt.Sprintf(flags, values...)
}

func offPct(value, truth float64) float64 { return 100 * (value/truth - 1) }

// figure is NaN where the report has none.
func figure(result schema.Result, measure schema.Measure) float64 {
	if found := result.Figure(measure); found != nil {
		return found.Value
	}
	return math.NaN()
}

func planted(l *lab) string {
	results, took := l.run("http", server("-steps %d", usualSteps), server("-steps %d", usualSteps*11/10))
	return fmt.Sprintf("%s by %+.1f%% in %v", results[1].Comparison.Verdict, offPct(results[1].Comparison.Ratio, 1), took)
}

// squaredErrors are those of the capacity ratio in all trials so far.
var squaredErrors struct{ ours, wrks, trials float64 }

// same compares a server with itself, and then gives wrk as long to run the two in turn.
func same(l *lab) string {
	command := server("-steps %d", usualSteps)
	results, took := l.run("http", command, command)
	var different []string
	for _, measure := range schema.MeasureTime.Choices() {
		if c := results[1].ComparisonBy(schema.Measure(measure)); c != nil && (c.Verdict == schema.VerdictFaster || c.Verdict == schema.VerdictSlower) {
			different = append(different, measure)
		}
	}
	ours, wrks := offPct(results[1].ComparisonBy(schema.MeasureCapacity).Ratio, 1), offPct(wrk(command, took/2), wrk(command, took/2))
	all := &squaredErrors
	all.ours, all.wrks, all.trials = all.ours+ours*ours, all.wrks+wrks*wrks, all.trials+1
	return fmt.Sprintf("called different in %v in %v; capacity ratio off by %+.2f%%, and wrk's by %+.2f%%; root mean squares so far %.2f%% and %.2f%%",
		different, took, ours, wrks, math.Sqrt(all.ours/all.trials), math.Sqrt(all.wrks/all.trials))
}

// stall has a known p99: of evenly spread requests, a share t/period waits longer than length - t.
func stall(l *lab) string {
	results, took := l.run("http", server("-stalls"), server(""), "--rate", "500")
	p99, implied := figure(results[0], schema.MeasureP99), float64(stallLength-stallPeriod/100)
	return fmt.Sprintf("p99 %.1f ms, %+.1f%% from the schedule's, in %v", p99/1e6, offPct(p99, implied), took)
}

func aloneGo(l *lab) string { return l.alone(server("-steps %d", usualSteps), "400") }

func aloneJava(l *lab) string {
	return l.alone("java -Xms1g -Xmx1g bench/service/testdata/LiveHeap.java", "5000")
}

// alone holds a server that takes turns against long runs by itself: wrk's for capacity, and one unbroken schedule for p99.
func (l *lab) alone(command, rate string) string {
	paired, _ := l.run("http", command, server(""), "--rate", rate, "--no-check")
	l.report = strings.TrimSuffix(l.report, ".json") + "-long.json"
	long, _ := l.run("http", command, "--rate", rate, "--processes", "1", "--duration", l.long.String())
	p99, longP99 := figure(paired[0], schema.MeasureP99), figure(long[0], schema.MeasureP99)
	capacity, longCapacity := figure(paired[0], schema.MeasureCapacity), wrk(command, l.long)
	return fmt.Sprintf("p99 %.2f ms, %+.1f%% from the long run's; capacity %.0f/s, %+.1f%% from wrk's", p99/1e6, offPct(p99, longP99), capacity, offPct(capacity, longCapacity))
}

// generator reads how many requests a second of its CPU sends, and keeps up a schedule of 20,000.
func generator(l *lab) string {
	results, _ := l.run("http", server(""), "--rate", "20000", "--processes", "1", "--duration", (l.long / 6).String())
	process := results[0].Processes[0]
	var requests, cpuNs float64
	for i, ns := range process.Samples.Readings[schema.GeneratorCPUNs] {
		requests, cpuNs = requests+process.Samples.Ops[i], cpuNs+ns
	}
	served := process.Served
	return fmt.Sprintf("%.0f requests for each second of its CPU; at 20,000/s on %d CPUs, %d unsent, and late by %.0f µs at p50 and %.0f µs at p99",
		1e9*requests/cpuNs, served.GeneratorCPUs, served.Unsent, served.LateP50Ns/1e3, served.LateP99Ns/1e3)
}

// builtin counts the builds too, unless they are cached.
func builtin(l *lab) string {
	results, took := l.run("run", "builtin:service", "--preset", "fast")
	warm := 0
	for _, result := range results {
		if result.Summary != nil && !result.Summary.UpperBound {
			warm++
		}
	}
	return fmt.Sprintf("%d of %d services warm, in %v", warm, len(results), took)
}
