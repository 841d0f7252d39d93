package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	benchstatPackage = "golang.org/x/perf/cmd/benchstat@v0.0.0-20260929162123-406019bb8b68"
	// benchstatRuns is the least that benchstat's manual asks for.
	benchstatRuns = 10
)

func goPeersTrial(ctx context.Context, l *lab, i int) ([]observation, error) {
	if !l.goPeersBuilt {
		module := filepath.Join(l.sources, "go")
		_, testErr := execute(ctx, nil, "go", "test", "-C", module, "-c", "-o", l.file("sieves.test"))
		_, buildErr := execute(ctx, nil, "go", "build", "-C", module, "-o", l.file("sieves"), "./command")
		_, installErr := execute(ctx, []string{"GOBIN=" + l.file("")}, "go", "install", benchstatPackage)
		if err := errors.Join(testErr, buildErr, installErr); err != nil {
			return nil, err
		}
		l.goPeersBuilt = true
	}
	return peersTrial(ctx, l, []int{baseRounds, 21, 30}[i%3], "go", benchstat, hyperfine)
}

// benchstat alternates the two sides, one process per run.
func benchstat(ctx context.Context, l *lab, rounds int, budget time.Duration) (observation, error) {
	var outputs [2]string
	benchtime := budget / (2 * benchstatRuns)
	for run := range 2 * benchstatRuns {
		env := []string{roundsVariable([]int{baseRounds, rounds}[run%2])}
		output, err := execute(ctx, env, l.file("sieves.test"), "-test.bench=.", "-test.benchtime="+benchtime.String())
		if err != nil {
			return observation{}, err
		}
		outputs[run%2] += output
	}
	old, current := l.file("old.txt"), l.file("new.txt")
	if err := errors.Join(os.WriteFile(old, []byte(outputs[0]), 0o644), os.WriteFile(current, []byte(outputs[1]), 0o644)); err != nil {
		return observation{}, err
	}
	table, err := execute(ctx, nil, l.file("benchstat"), "-format=csv", old, current)
	if err != nil {
		return observation{}, err
	}
	return readBenchstat(table)
}

// readBenchstat reads the row "name, old, CI, new, CI, change or ~, p".
func readBenchstat(table string) (observation, error) {
	for line := range strings.Lines(table) {
		if cells := strings.Split(line, ","); strings.HasPrefix(line, "Sieves") && len(cells) >= 6 {
			old, oldErr := strconv.ParseFloat(cells[1], 64)
			current, currentErr := strconv.ParseFloat(cells[3], 64)
			seen := observation{Tool: "go test + benchstat", Ratio: current / old, BaselineNs: old * 1e9, Verdict: schema.VerdictUnclear}
			if cells[5] != "~" {
				seen.Verdict = directionOf(seen.Ratio)
			}
			return seen, errors.Join(oldErr, currentErr)
		}
	}
	return observation{}, fmt.Errorf("benchstat printed no comparison:\n%s", table)
}

func hyperfine(ctx context.Context, l *lab, rounds int, budget time.Duration) (observation, error) {
	// One launch of each side warms up, and shows how many more fit.
	start := time.Now()
	var commands []string
	for _, n := range []int{baseRounds, rounds} {
		commands = append(commands, shellquote.Join("env", roundsVariable(n), l.file("sieves")))
		if _, err := execute(ctx, []string{roundsVariable(n)}, l.file("sieves")); err != nil {
			return observation{}, err
		}
	}
	runs := max(2, int(budget/time.Since(start))-1)
	args := append([]string{"-N", "--runs", strconv.Itoa(runs), "--export-json", l.file("hyperfine.json")}, commands...)
	if _, err := execute(ctx, nil, "hyperfine", args...); err != nil {
		return observation{}, err
	}
	var export struct {
		Results [2]struct{ Mean, Stddev float64 }
	}
	err := readJSON(l.file("hyperfine.json"), &export)
	base, other := export.Results[0], export.Results[1]
	return byErrorBars("hyperfine", base.Mean, base.Stddev, other.Mean, other.Stddev), err
}
