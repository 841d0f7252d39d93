package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// lab holds the built tools. It uses orchestrate as any user does, from outside.
type lab struct {
	dir, sources string
	// trial and its count of runs name the reports, which are kept.
	trial                      string
	runs                       int
	goPeersBuilt, builtinBuilt bool
	jmhClasspath               string
}

func newLab(ctx context.Context, results string) (*lab, error) {
	dir, dirErr := filepath.Abs(results)
	sources, sourcesErr := filepath.Abs("bench/accuracy/testdata")
	if err := errors.Join(dirErr, sourcesErr, os.MkdirAll(filepath.Join(results, "work"), 0o755)); err != nil {
		return nil, err
	}
	l := &lab{dir: dir, sources: sources}
	_, err := execute(ctx, nil, "go", "build", "-o", l.file("orchestrate"), "./orchestrator/cmd/orchestrate")
	return l, err
}

func (l *lab) file(name string) string { return filepath.Join(l.dir, "work", name) }

func execute(ctx context.Context, env []string, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = append(os.Environ(), env...)
	var diagnostics strings.Builder
	cmd.Stderr = &diagnostics
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", name, err, output, &diagnostics)
	}
	return string(output), nil
}

func readJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, into)
}

// side is one contender of an experiment. The first side is the baseline.
type side struct {
	adapter         string
	args            []string
	setup, function string
	rounds          int
	stall           time.Duration
}

type object = map[string]any

// experiment is a suite of one benchmark.
type experiment struct {
	sides []side
	// preset is empty for the default.
	preset           string
	params, settings object
}

func (l *lab) implementation(s side) object {
	file, prefix := "go/sieves.go", ""
	name := func(function string) string { return prefix + function }
	lowered := func(function string) string { return prefix + strings.ToLower(function[:1]) + function[1:] }
	switch s.adapter {
	case "java":
		file, prefix, name = "java/workloads/Workloads.java", "workloads.Workloads.", lowered
	case "dotnet":
		file, prefix = "Workloads.cs", "Workloads."
	case "node":
		file, name = "workloads.mjs", lowered
	}
	return object{"source": filepath.Join(l.sources, file), "setup": name(s.setup), "function": name(s.function)}
}

// measure runs the experiment with a fresh seed.
func (l *lab) measure(ctx context.Context, e experiment) (*schema.Report, error) {
	runtimes, benchmark := object{}, object{"name": "work", "check": false}
	for i, s := range e.sides {
		name := fmt.Sprint("side", i)
		env := object{"ROUNDS": strconv.Itoa(s.rounds), "STALL": s.stall.String()}
		runtimes[name] = object{"adapter": s.adapter, "args": append([]string{}, s.args...), "env": env}
		benchmark[name] = l.implementation(s)
	}
	suite := object{"version": 1, "baseline": "side0", "runtimes": runtimes, "benchmarks": []object{benchmark}}
	if e.params != nil {
		benchmark["params"] = e.params
	}
	if e.settings != nil {
		suite["settings"] = e.settings
	}
	content, err := json.Marshal(suite)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(l.file("suite.yaml"), content, 0o644); err != nil {
		return nil, err
	}
	return l.orchestrate(ctx, l.file("suite.yaml"), "--preset", e.preset)
}

func (l *lab) latestReport() string { return l.file(fmt.Sprintf("%s-%d.json", l.trial, l.runs)) }

func (l *lab) runArgs(args ...string) []string {
	l.runs++
	return append([]string{"run", "--output", l.latestReport()}, args...)
}

func (l *lab) orchestrate(ctx context.Context, args ...string) (*schema.Report, error) {
	if _, err := execute(ctx, nil, l.file("orchestrate"), l.runArgs(args...)...); err != nil {
		return nil, err
	}
	report := new(schema.Report)
	return report, readJSON(l.latestReport(), report)
}

// observe is what the report says of one side.
func observe(report *schema.Report, index int, workload string, truth float64) observation {
	result := report.Results[index]
	return observation{
		Tool: "orchestrate", Workload: workload, Truth: truth,
		Ratio: result.Comparison.Ratio, Interval: result.Comparison.Interval, Verdict: result.Comparison.Verdict, Withheld: result.Comparison.Withheld != "",
		BaselineNs: report.Results[0].Summary.TimeNs, Seconds: report.FinishedAt.Sub(report.StartedAt).Seconds(),
	}
}
