package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// printTable writes what is saved as Markdown tables.
func printTable(w io.Writer, dir string) error {
	saved := map[string]tally{}
	for _, r := range rows {
		trials, err := readTrials(dir, r.name)
		if err != nil {
			return err
		}
		saved[r.name] = slices.Concat(trials...)
	}
	for _, lines := range [][]string{
		plantedLines(saved), peerLines(saved), biasLines(saved),
		stallLines(saved["stall"]), warmupLines(saved["warm-up"]), wallLines(saved["wall"]),
	} {
		if len(lines) > 1 {
			rule := strings.Repeat("--- | ", strings.Count(lines[0], "|")) + "---"
			fmt.Fprintf(w, "| %s |\n\n", strings.Join(slices.Insert(lines, 1, rule), " |\n| "))
		}
	}
	return nil
}

func holdsTruth(o observation) bool   { return o.holds(o.Truth) }
func calledSlower(o observation) bool { return o.Verdict == schema.VerdictSlower }

func plantedLines(saved map[string]tally) []string {
	lines := []string{"machine | runtime | identical called different | interval holds 1.00 | 1.05 | 1.5 | 5% detected | rms error"}
	for _, condition := range []struct{ name, suffix string }{{"quiet", ""}, {"loaded", "-loaded"}} {
		name, all := condition.name, slices.Concat(saved["identical"+condition.suffix], saved["planted"+condition.suffix])
		line := func(label string, t tally) {
			lines = append(lines, fmt.Sprintf("%s | %s | %s | %s | %s | %s | %s | %.1f%%", name, label,
				t.planted(1).share(observation.calledDifferent), t.planted(1).share(holdsTruth), t.planted(1.05).share(holdsTruth),
				t.planted(1.5).share(holdsTruth), t.planted(1.05).share(calledSlower), t.rmsErrorPct()))
		}
		for _, t := range all.by(workload) {
			line(t[0].Workload, t)
		}
		if len(all) > 0 {
			line("all", all)
		}
	}
	return lines
}

func peerLines(saved map[string]tally) []string {
	lines := []string{"row | tool | trials | seconds each | rms error | identical called different | 5% detected | our time per operation over theirs"}
	baselineNs := func(o observation) float64 { return o.BaselineNs }
	for _, name := range []string{"peers-go", "peers-go-loaded", "peers-java"} {
		tools := saved[name].by(tool)
		for i, t := range tools {
			agreement := "–"
			if i > 0 && t[0].BaselineNs > 0 {
				agreement = fmt.Sprintf("%.3f", tools[0].mean(baselineNs)/t.mean(baselineNs))
			}
			lines = append(lines, fmt.Sprintf("%s | %s | %d | %.1f | %.1f%% | %s | %s | %s", name, t[0].Tool, len(t), t.mean(seconds), t.rmsErrorPct(),
				t.planted(1).share(observation.calledDifferent), t.planted(1.05).share(calledSlower), agreement))
		}
	}
	return lines
}

func biasLines(saved map[string]tally) []string {
	lines := []string{"row | trials | default over reference | its standard error | the reference's own | interval holds the reference | mean half-width"}
	for _, r := range rows {
		t := saved[r.name]
		if !strings.HasPrefix(r.name, "bias-") || len(t) == 0 {
			continue
		}
		reference := t.mean(truth)
		lines = append(lines, fmt.Sprintf("%s | %d | %.3f | %s | %s | %s | %.0f%%", r.name, len(t), t.mean(ratio)/reference,
			t.standardError(func(o observation) float64 { return (o.Ratio - o.Truth) / reference }),
			t.standardError(func(o observation) float64 { return o.Truth / reference }),
			t.share(func(o observation) bool { return o.holds(reference) }),
			100*t.mean(func(o observation) float64 { return (o.Interval.High - o.Interval.Low) / 2 / o.Ratio })))
	}
	return lines
}

func stallLines(t tally) []string {
	if len(t) == 0 {
		return nil
	}
	ratios := t.values(ratio)
	return []string{"stall trials | lowest | mean | highest", fmt.Sprintf("%d | %.3f | %.3f | %.3f", len(t), slices.Min(ratios), t.mean(ratio), slices.Max(ratios))}
}

func warmupLines(t tally) []string {
	if len(t) == 0 {
		return nil
	}
	sound := func(o observation) bool { return o.Flagged || math.Abs(o.Ratio-1) <= 0.05 }
	var misses []string
	for _, o := range t.where(func(o observation) bool { return !sound(o) }) {
		misses = append(misses, fmt.Sprintf("%s %.2f", o.Workload, o.Ratio))
	}
	return []string{
		"warm-up within 5% or flagged | flagged | the others, first level over last",
		fmt.Sprintf("%s | %s | %s", t.share(sound), t.share(func(o observation) bool { return o.Flagged }), strings.Join(misses, ", ")),
	}
}

func wallLines(trials tally) []string {
	lines := []string{"preset | runs | median wall time | longest | orchestrator's CPU over wall time | its memory"}
	for _, t := range trials.by(workload) {
		lines = append(lines, fmt.Sprintf("%s | %d | %.1f s | %.1f s | %.1f%% | %.0f MiB", t[0].Workload, len(t),
			median(t.values(seconds)), slices.Max(t.values(seconds)),
			100*t.mean(func(o observation) float64 { return o.CPUSeconds / o.Seconds }),
			slices.Max(t.values(func(o observation) float64 { return o.RSSBytes }))/(1<<20)))
	}
	return lines
}
