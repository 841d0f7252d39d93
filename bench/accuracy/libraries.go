package main

import (
	"context"
	"path/filepath"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// With their lead-ins, 5,000 samples of the default preset take 30 s.
	referenceSamples = "5800"
	lateSamples      = 800
)

var jacksonArtifacts = []string{"core", "databind", "annotations"}

// librariesSuite fetches what the suite needs, unless it is there.
func (l *lab) librariesSuite(ctx context.Context) (string, error) {
	dir := filepath.Join(l.sources, "libraries")
	if jars, _ := filepath.Glob(filepath.Join(dir, "lib", "*.jar")); len(jars) == len(jacksonArtifacts) {
		return dir, nil
	}
	if _, err := execute(ctx, nil, "npm", "ci", "--prefix", dir); err != nil {
		return "", err
	}
	for _, name := range jacksonArtifacts {
		artifact := "-Dartifact=com.fasterxml.jackson.core:jackson-" + name + ":2.17.2"
		if _, err := execute(ctx, nil, "mvn", "-q", "dependency:copy", artifact, "-DoutputDirectory="+filepath.Join(dir, "lib")); err != nil {
			return "", err
		}
	}
	return dir, nil
}

func librariesTrial(ctx context.Context, l *lab, _ int) ([]observation, error) {
	suite, err := l.librariesSuite(ctx)
	if err != nil {
		return nil, err
	}
	report, err := l.orchestrate(ctx, suite, "--preset", "fast")
	if err != nil {
		return nil, err
	}
	return ratiosOf(report), nil
}

// warmLibrariesTrial takes its ratios from the samples that come after 30 s of running.
// A fixed warm-up would not do: it forces collections, after which a heap starts again.
func warmLibrariesTrial(ctx context.Context, l *lab, _ int) ([]observation, error) {
	suite, err := l.librariesSuite(ctx)
	if err != nil {
		return nil, err
	}
	report, err := l.orchestrate(ctx, suite, "--processes", "1", "--samples", referenceSamples)
	if err != nil {
		return nil, err
	}
	var ratios []observation
	var baselineNs float64
	for _, result := range report.Results {
		if lateNs := lateTimeNs(&result.Processes[0].Samples); result.Runtime == report.Baseline {
			baselineNs = lateNs
		} else {
			ratios = append(ratios, observation{Workload: result.Benchmark + " on " + result.Runtime, Ratio: lateNs / baselineNs})
		}
	}
	return ratios, nil
}

func lateTimeNs(samples *schema.Samples) float64 {
	var elapsedNs, ops float64
	for i := samples.Len() - lateSamples; i < samples.Len(); i++ {
		elapsedNs, ops = elapsedNs+samples.ElapsedNs[i], ops+samples.Ops[i]
	}
	return elapsedNs / ops
}
