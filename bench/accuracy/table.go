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
		firstRunLines(saved), libraryLines(saved), plantedLines(saved), peerLines(saved), biasLines(saved),
		stallLines(saved["stall"]), costLines(slices.Concat(saved["first-run"].named(wholeRun), saved["wall"])),
	} {
		if len(lines) > 1 {
			rule := strings.Repeat("--- | ", strings.Count(lines[0], "|")) + "---"
			fmt.Fprintf(w, "| %s |\n\n", strings.Join(slices.Insert(lines, 1, rule), " |\n| "))
		}
	}
	return nil
}

func line(cells ...any) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = fmt.Sprint(cell)
	}
	return strings.Join(texts, " | ")
}

func holdsTruth(o observation) bool   { return o.holds(o.Truth) }
func calledSlower(o observation) bool { return o.Verdict == schema.VerdictSlower }
func wrongWay(o observation) bool     { return o.calledDifferent() && o.Verdict != directionOf(o.Truth) }

func firstRunLines(saved map[string]tally) []string {
	ratios, runs := saved["first-run"].against(saved["reference"]), saved["first-run"].named(wholeRun)
	if len(ratios) == 0 {
		return nil
	}
	plain := ratios.where(func(o observation) bool { return math.Abs(math.Log(o.Truth)) > math.Log(1.25) })
	notes := func(o observation) float64 { return float64(o.Notes) }
	return []string{
		"runs | ratios past 1.25× decided | of those, the wrong way | all ratios decided | the interval holds the reference | rms error | rows with a note | most",
		line(len(runs), plain.share(observation.calledDifferent), plain.share(wrongWay), ratios.share(func(o observation) bool { return o.Verdict != schema.VerdictUnclear }),
			ratios.share(holdsTruth), ratios.rmsError(), runs.estimate("%.1f", meanOf(notes)), slices.Max(runs.values(notes))),
	}
}

func libraryLines(saved map[string]tally) []string {
	lines := []string{"row | library | warm ratio | ours over it | within 15% | no verdict, as unsettled | the wrong way"}
	for _, name := range []string{"libraries", "libraries-loaded"} {
		all := saved[name].against(saved["libraries-warm"])
		add := func(label, warm string, t tally) {
			lines = append(lines, line(name, label, warm, t.estimate("%.2f", meanOf(overTruth)),
				t.share(func(o observation) bool { return !o.Withheld && math.Abs(overTruth(o)-1) <= 0.15 }),
				len(t.where(func(o observation) bool { return o.Withheld })), t.share(wrongWay)))
		}
		for _, t := range all.by(workload) {
			add(t[0].Workload, fmt.Sprintf("%.2f", saved["libraries-warm"].named(t[0].Workload).values(ratio)), t)
		}
		if len(all) > 0 {
			add("all", "", all)
		}
	}
	return lines
}

func plantedLines(saved map[string]tally) []string {
	lines := []string{"condition | runtime | identical called different | interval holds the ratio | 5% found | rms error"}
	add := func(condition, runtime string, t tally) {
		if len(t) > 0 {
			lines = append(lines, line(condition, runtime, t.planted(1).share(observation.calledDifferent), t.share(holdsTruth), t.planted(1.05).share(calledSlower), t.rmsError()))
		}
	}
	for _, c := range []struct{ name, suffix string }{{"default", ""}, {"fast", "-fast"}, {"default, loaded", "-loaded"}} {
		all := slices.Concat(saved["identical"+c.suffix], saved["planted"+c.suffix])
		for _, t := range all.by(workload) {
			add(c.name, t[0].Workload, t)
		}
		add(c.name, "all", all)
	}
	add("high-precision", "java", saved["java-high-precision"])
	return lines
}

func peerLines(saved map[string]tally) []string {
	lines := []string{"row | tool | trials | seconds each | rms error | ours over theirs | identical called different | 5% found | our time per operation over theirs"}
	baselineNs := func(o observation) float64 { return o.BaselineNs }
	for _, name := range []string{"peers-go", "peers-go-loaded", "peers-java"} {
		for i, t := range saved[name].by(tool) {
			oursOver := func(figure func(tally) float64) string {
				return saved[name].estimate("%.2f", func(both tally) float64 { return figure(both.of("orchestrate")) / figure(both.of(t[0].Tool)) })
			}
			errors, times := "–", "–"
			if i > 0 {
				errors = oursOver(tally.rmsErrorPct)
			}
			if i > 0 && t[0].BaselineNs > 0 {
				times = oursOver(meanOf(baselineNs))
			}
			lines = append(lines, line(name, t[0].Tool, len(t), fmt.Sprintf("%.1f", t.mean(seconds)), t.rmsError(), errors,
				t.planted(1).share(observation.calledDifferent), t.planted(1.05).share(calledSlower), times))
		}
	}
	return lines
}

func biasLines(saved map[string]tally) []string {
	lines := []string{"row | default over reference | the reference's standard error | interval holds the reference | mean half-width"}
	var all tally
	for _, r := range rows {
		t := saved[r.name]
		if !strings.HasPrefix(r.name, "bias-") || len(t) == 0 {
			continue
		}
		reference, pooled := t.mean(truth), slices.Clone(t)
		for i := range pooled {
			pooled[i].Truth = reference
		}
		all = append(all, pooled...)
		lines = append(lines, line(r.name, t.estimate("%.2f", func(t tally) float64 { return t.mean(ratio) / t.mean(truth) }),
			t.standardError(func(o observation) float64 { return o.Truth / reference }), pooled.share(holdsTruth),
			fmt.Sprintf("%.0f%%", 100*t.mean(func(o observation) float64 { return (o.Interval.High - o.Interval.Low) / 2 / o.Ratio }))))
	}
	if len(all) > 0 {
		lines = append(lines, line("all", "", "", all.share(holdsTruth), ""))
	}
	return lines
}

func stallLines(t tally) []string {
	if len(t) == 0 {
		return nil
	}
	return []string{"stall trials | ratio", line(len(t), t.estimate("%.3f", meanOf(ratio)))}
}

func costLines(runs tally) []string {
	lines := []string{"run | count | seconds | longest | orchestrator's CPU over wall time | its memory"}
	for _, t := range runs.by(workload) {
		lines = append(lines, line(t[0].Workload, len(t), t.estimate("%.1f", meanOf(seconds)), fmt.Sprintf("%.1f", slices.Max(t.values(seconds))),
			t.estimate("%.1f%%", meanOf(func(o observation) float64 { return 100 * o.CPUSeconds / o.Seconds })),
			fmt.Sprintf("%.0f MiB", slices.Max(t.values(func(o observation) float64 { return o.RSSBytes }))/(1<<20))))
	}
	return lines
}
