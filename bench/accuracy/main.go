// Command accuracy measures how often orchestrate and its peers are right, on
// real runtimes and against answers that are known. README.md has the method,
// and docs/accuracy.md the figures. Run it from the repository's root.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

// row is one experiment. Trial i of a row is complete in itself, so a row can be
// stopped and taken up again.
type row struct {
	name string
	// trials is the number for the published table, and quick that for tuning.
	trials, quick int
	trial         trialFunc
}

type trialFunc = func(ctx context.Context, l *lab, i int) ([]observation, error)

var rows = []row{
	{"reference", 1, 0, referenceTrial},
	{"first-run", 10, 1, firstRunTrial},
	{"libraries-warm", 2, 0, warmLibrariesTrial},
	{"libraries", 10, 0, librariesTrial},
	{"libraries-loaded", 5, 0, loaded(librariesTrial)},
	{"identical", 20, 1, identicalTrial("default")},
	{"identical-fast", 20, 0, identicalTrial("fast")},
	{"identical-loaded", 20, 0, loaded(identicalTrial("default"))},
	{"planted", 20, 4, plantedTrial("default")},
	{"planted-fast", 20, 0, plantedTrial("fast")},
	{"planted-loaded", 20, 2, loaded(plantedTrial("default"))},
	{"java-high-precision", 10, 0, roundsTrial("high-precision", []string{"java"}, 21)},
	{"peers-go", 15, 0, goPeersTrial},
	{"peers-go-loaded", 9, 0, loaded(goPeersTrial)},
	{"peers-java", 20, 0, javaPeersTrial},
	{"bias-cache", 9, 0, biasTrial(cacheSized)},
	{"bias-go", 9, 1, biasTrial(largeHeap("go"))},
	{"bias-g1", 9, 1, biasTrial(largeHeap("java", "-XX:+UseG1GC", "-Xmx512m"))},
	{"bias-zgc", 9, 0, biasTrial(largeHeap("java", "-XX:+UseZGC", "-Xmx512m"))},
	{"bias-dotnet", 9, 0, biasTrial(largeHeap("dotnet"))},
	{"bias-node", 9, 0, biasTrial(largeHeap("node"))},
	{"stall", 5, 1, stallTrial},
	{"wall", 10, 2, wallTrial},
}

func main() {
	results := flag.String("results", "accuracy-results", "`folder` that keeps each row's trials")
	quick := flag.Bool("quick", false, "run a small subset, for tuning")
	trials := flag.Int("trials", 0, "run each row until it has `N` trials, instead of its own number")
	flag.Usage = func() {
		var names []string
		for _, r := range rows {
			names = append(names, r.name)
		}
		fmt.Fprintf(os.Stderr, "usage: accuracy [flags] [ROW...]\nrows: %s; or table, to print what is saved\n", strings.Join(names, ", "))
		flag.PrintDefaults()
	}
	flag.Parse()
	var chosen []row
	for _, r := range rows {
		switch {
		case *trials > 0:
			r.trials = *trials
		case *quick:
			r.trials = r.quick
		}
		if flag.NArg() == 0 || slices.Contains(flag.Args(), r.name) {
			chosen = append(chosen, r)
		}
	}
	if len(chosen) < flag.NArg() && flag.Arg(0) != "table" {
		flag.Usage()
		os.Exit(1)
	}
	if err := run(*results, chosen); err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
}

func run(results string, chosen []row) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if len(chosen) > 0 {
		l, err := newLab(ctx, results)
		if err != nil {
			return err
		}
		for _, r := range chosen {
			if err := l.runRow(ctx, r); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
		}
	}
	return printTable(os.Stdout, results)
}

func (l *lab) runRow(ctx context.Context, r row) error {
	done, err := readTrials(l.dir, r.name)
	if err != nil {
		return err
	}
	for i := len(done); i < r.trials; i++ {
		fmt.Fprintf(os.Stderr, "%s: trial %d of %d\n", r.name, i+1, r.trials)
		l.trial, l.runs = fmt.Sprint(r.name, "-", i+1), 0
		observations, err := r.trial(ctx, l, i)
		if err != nil {
			return err
		}
		if err := appendTrial(l.dir, r.name, observations); err != nil {
			return err
		}
	}
	return nil
}
