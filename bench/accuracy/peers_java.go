package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	jmhForks      = 3
	jmhIterations = 3
	// jmhStartUp is about what a fork costs beside its iterations.
	jmhStartUp = 400 * time.Millisecond
)

var jmhArtifacts = []string{
	"org.openjdk.jmh:jmh-core:1.37", "org.openjdk.jmh:jmh-generator-annprocess:1.37",
	"net.sf.jopt-simple:jopt-simple:5.0.4", "org.apache.commons:commons-math3:3.6.1",
}

// javaPeersTrial always plants 5%, which is what Java makes hard to find.
func javaPeersTrial(ctx context.Context, l *lab, _ int) ([]observation, error) {
	if l.jmhClasspath == "" {
		if err := l.buildJMH(ctx); err != nil {
			return nil, err
		}
	}
	return peersTrial(ctx, l, 21, "java", jmh)
}

func (l *lab) buildJMH(ctx context.Context) error {
	jars, classes := l.file("jmh-jars"), l.file("jmh-classes")
	for _, artifact := range jmhArtifacts {
		if _, err := execute(ctx, nil, "mvn", "-q", "dependency:copy", "-Dartifact="+artifact, "-DoutputDirectory="+jars); err != nil {
			return err
		}
	}
	if err := os.RemoveAll(classes); err != nil {
		return err
	}
	l.jmhClasspath = classes + string(os.PathListSeparator) + filepath.Join(jars, "*")
	sources := filepath.Join(l.sources, "java", "workloads")
	_, err := execute(ctx, nil, "javac", "-cp", l.jmhClasspath, "-processor", "org.openjdk.jmh.generators.BenchmarkProcessor", "-d", classes,
		filepath.Join(sources, "Workloads.java"), filepath.Join(sources, "SievesBenchmark.java"))
	return err
}

// jmh runs one side after the other, as it does, in forks that warm up for as long as they measure.
func jmh(ctx context.Context, l *lab, rounds int, budget time.Duration) (observation, error) {
	iteration := max(50*time.Millisecond, (budget/(2*jmhForks)-jmhStartUp)/(2*jmhIterations))
	length, count := fmt.Sprint(iteration.Milliseconds(), "ms"), fmt.Sprint(jmhIterations)
	var sides [2][1]struct {
		PrimaryMetric struct{ Score, ScoreError float64 }
	}
	for i, n := range []int{baseRounds, rounds} {
		if _, err := execute(ctx, []string{roundsVariable(n)}, "java", "-cp", l.jmhClasspath, "org.openjdk.jmh.Main",
			"-f", fmt.Sprint(jmhForks), "-wi", count, "-w", length, "-i", count, "-r", length,
			"-jvmArgsAppend", strings.Join(sameJavaCode, " "), "-bm", "avgt", "-tu", "ns", "-foe", "true", "-rf", "json", "-rff", l.file("jmh.json")); err != nil {
			return observation{}, err
		}
		if err := readJSON(l.file("jmh.json"), &sides[i]); err != nil {
			return observation{}, err
		}
	}
	base, other := sides[0][0].PrimaryMetric, sides[1][0].PrimaryMetric
	seen := byErrorBars("JMH", base.Score, base.ScoreError, other.Score, other.ScoreError)
	seen.BaselineNs = base.Score
	return seen, nil
}
