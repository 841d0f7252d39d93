package render

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"html"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

// changeOf has old and new code, gated at 5%.
func changeOf(results ...schema.Result) *schema.Report {
	report := rendertest.ReportOf("go", results...)
	report.Runtimes = []schema.Runtime{{Name: "go@main", Labels: schema.Labels{Runtime: "go", Revision: "main"}}, {Name: "go", Labels: schema.Labels{Runtime: "go"}}}
	report.Git, report.Settings.Correction = &schema.Git{Against: strings.Repeat("ab", 20)}, schema.CorrectionBH
	for _, result := range results {
		for i, process := range result.Processes {
			// A gate needs a warm-up, and more samples than one in each process.
			result.Processes[i].Samples = schema.Samples{ElapsedNs: slices.Repeat(process.Samples.ElapsedNs, 8)}
			result.Processes[i].Warmup = &schema.Warmup{End: schema.WarmupFixed, Samples: process.Samples}
		}
	}
	analysis.Analyze(report)
	report.Gate = gate.Recorded(&schema.Gate{Thresholds: []schema.Threshold{{Platform: "*", Benchmark: "*", Limit: schema.LimitSlowdown, Ceiling: new(5.0)}}}).Apply(report)
	return report
}

// generated has long names, several params and rows that failed. Each name holds a tag such as row07.
func generated(random *rand.Rand) *schema.Report {
	var results []schema.Result
	for row := range 3 + random.IntN(12) {
		name := fmt.Sprintf("%srow%02d", strings.Repeat("deep/pkg.", random.IntN(3)*random.IntN(8)), row)
		params := slices.Concat(rendertest.IntParam("n", 1000), rendertest.IntParam("depth", 3))[:random.IntN(3)]
		ns, ratio, noise := math.Pow(10, 1+6*random.Float64()), math.Exp(random.NormFloat64()*[]float64{0.003, 0.04, 0.8}[row%3]), []float64{0.002, 0.03}[random.IntN(2)]
		for side, runtime := range []string{"go@main", "go"} {
			times := make([]float64, 6)
			for i := range times {
				times[i] = ns * math.Pow(ratio, float64(side)) * math.Exp(noise*random.NormFloat64())
			}
			result := rendertest.Sampled(name, runtime, times...)
			if result.Params = params; side == 1 && row > 0 && random.IntN(10) == 0 {
				result.Status, result.Reason, result.Processes = schema.StatusFailed, "it threw", nil
			}
			results = append(results, result)
		}
	}
	report := changeOf(results...)
	// Earlier releases stored a wider interval in each decision.
	for _, d := range report.Gate.Decisions {
		d.Interval.Low, d.Interval.High = d.Interval.Low-1, d.Interval.High+1
	}
	return report
}

var (
	rowEnds  = regexp.MustCompile(`</tr>|</h1>|</p>|</div>|</testcase>`)
	tags     = regexp.MustCompile(`<[^>]*>`)
	rowTag   = regexp.MustCompile(`row\d\d`)
	interval = regexp.MustCompile(`\[-?[\d.]+[%×], -?[\d.]+[%×]\]`)
	// amount is a difference, whose "slower" or "faster" is a direction and no verdict.
	amount = regexp.MustCompile(`[\d.]+% (slower|faster)|\d+ (slower|faster|same|unclear)`)
	word   = regexp.MustCompile(`\b(slower|faster|same|unclear( \([a-z ]+\))?|within \d+%|no verdict)`)
)

// linesOfEach gives what each output says, with one row or sentence in a line.
func linesOfEach(t *testing.T, report *schema.Report) map[string][]string {
	t.Helper()
	page := rendered(t, report, Options{Format: HTML})
	page = strings.NewReplacer("<wbr>", "", "\n", " ").Replace(page[strings.Index(page, "<main>"):])
	var junit, workbook strings.Builder
	book, err := excelize.OpenReader(bytes.NewReader([]byte(rendered(t, report, Options{Format: XLSX}))))
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := book.GetRows("answer")
	for _, row := range rows {
		fmt.Fprintln(&workbook, strings.ReplaceAll(strings.Join(row, " "), "\n", " "))
	}
	if err := gate.WriteJUnit(&junit, report.Gate, Describer(report)); err != nil {
		t.Fatal(err)
	}
	// In a plot, the figure follows its title.
	page = regexp.MustCompile(`</div>(<span class="label">)`).ReplaceAllString(page, " $1")
	lines := map[string][]string{}
	for name, text := range map[string]string{
		"terminal": rendered(t, report, Options{Width: 1000}), "comment": rendered(t, report, Options{Format: Markdown}), "workbook": workbook.String(), "JUnit": junit.String(),
		"page": html.UnescapeString(tags.ReplaceAllString(rowEnds.ReplaceAllString(page, "\n"), " ")),
	} {
		lines[name] = strings.Split(strings.ReplaceAll(text, ". ", "\n"), "\n")
	}
	return lines
}

func TestAPairHasOneIntervalAndOneWordEverywhere(t *testing.T) {
	met := map[string]int{}
	for seed := range uint64(20) {
		report := generated(rand.New(rand.NewPCG(seed, 27)))
		intervals, words := map[string][]string{}, map[string][]string{}
		for output, lines := range linesOfEach(t, report) {
			for _, line := range lines {
				if about := slices.Compact(rowTag.FindAllString(line, -1)); len(about) == 1 && !strings.Contains(line, "whether") {
					found := interval.FindAllString(line, -1)
					met[output] += len(found)
					intervals[about[0]], words[about[0]] = append(intervals[about[0]], found...), append(words[about[0]], word.FindAllString(amount.ReplaceAllString(line, ""), -1)...)
				}
			}
		}
		for _, r := range report.Results {
			if c := r.Comparison; r.Runtime == "go" && c != nil {
				tag := rowTag.FindString(r.Benchmark)
				bounds, said := slices.Compact(intervals[tag]), slices.Compact(words[tag])
				seemsClear := c.Verdict == schema.VerdictUnclear && (c.Interval.Low > 1 || c.Interval.High < 1)
				if len(bounds) != 1 || !holds(bounds[0], c) || len(said) != 1 || !strings.HasPrefix(said[0], string(c.Verdict)) || seemsClear != strings.Contains(said[0], "(") {
					t.Errorf("seed %d: %s is %s %v, and is shown as %q %q", seed, tag, c.Verdict, *c.Interval, said, bounds)
				}
				met[said[0]]++
			}
		}
	}
	for _, kind := range []string{"terminal", "comment", "workbook", "JUnit", "page", "slower", "faster", "same", "unclear", "unclear (may be chance)"} {
		if met[kind] == 0 {
			t.Errorf("no report had a case of %s", kind)
		}
	}
}

// ranked has four runtimes, some of them very noisy.
func ranked(random *rand.Rand) *schema.Report {
	var results []schema.Result
	for benchmark := range 1 + random.IntN(4) {
		for runtime := range 4 {
			ns, noise := 100*math.Exp(0.1*float64(runtime)+0.1*random.NormFloat64()), []float64{0.005, 0.05, 0.4}[random.IntN(3)]
			times := lists.Map(make([]float64, 4), func(float64) float64 { return ns * math.Exp(noise*random.NormFloat64()) })
			results = append(results, rendertest.Sampled(fmt.Sprint("b", benchmark), fmt.Sprint("rt", runtime), times...))
		}
	}
	return rendertest.Analysed("", results...)
}

func TestARankingNeverDeniesAVerdictThatItShows(t *testing.T) {
	level, levelled := regexp.MustCompile(`(?:^|\. )([\w, ]+?) (?:cannot be told apart|are equally fast|is unclear)`), 0
	for seed := range uint64(300) {
		x := document.NewIndex(ranked(rand.New(rand.NewPCG(seed, 27))))
		answer, s := document.AnswerOf(x), document.Standings(x)[0]
		for _, pair := range s.Pairs {
			first, second, d := s.Places[pair.First].Name, s.Places[pair.Second].Name, s.Against(pair.First, pair.Second)
			seemsClear := d.Interval.Low > 1 || d.Interval.High < 1
			for _, said := range level.FindAllStringSubmatch(answer.Headline+" "+answer.Basis, -1) {
				if strings.Contains(said[1], first) && strings.Contains(said[1], second) {
					levelled++
					if d.Verdict == schema.VerdictFaster || d.Verdict == schema.VerdictSlower || seemsClear && strings.HasSuffix(said[0], "apart") && d.Verdict != schema.VerdictSame {
						t.Errorf("seed %d: %q, but %s against %s is %s", seed, said[0], first, second, d)
					}
				}
			}
			// The geometric mean against the baseline is the same pair.
			for _, e := range x.Entries(nil, x.Means) {
				if first == "rt0" && e.Runtime == second && e.String() != s.Against(pair.Second, pair.First).String() {
					t.Errorf("seed %d: %s is %s as a mean, and %s in the ranking", seed, second, e, s.Against(pair.Second, pair.First))
				}
			}
		}
	}
	if levelled == 0 {
		t.Error("no ranking had a level pair")
	}
}

// holds reads a shown interval back, and compares it with the stored one to its last digit.
func holds(shown string, c *schema.Comparison) bool {
	want := []float64{c.Interval.Low, c.Interval.High}
	switch percent := strings.Contains(shown, "%"); {
	case percent && c.Ratio >= 1:
		want = []float64{100 * (want[0] - 1), 100 * (want[1] - 1)}
	case percent:
		want = []float64{100 * (1 - want[1]), 100 * (1 - want[0])}
	case c.Ratio < 1:
		want = []float64{1 / want[1], 1 / want[0]}
	}
	for i, text := range regexp.MustCompile(`-?[\d.]+`).FindAllString(shown, 2) {
		var got float64
		_, decimals, _ := strings.Cut(text, ".")
		if _, err := fmt.Sscan(text, &got); err != nil || math.Abs(got-want[i]) > 0.51*math.Pow10(-len(decimals)) {
			return false
		}
	}
	return true
}

// pairOf took 100 ns before.
func pairOf(name string, newNs float64) []schema.Result {
	return []schema.Result{rendertest.Steady(name, "go@main", 100), rendertest.Steady(name, "go", newNs)}
}

func without(status schema.Status, count int) (results []schema.Result) {
	for i := range count {
		for _, runtime := range []string{"go@main", "go"} {
			results = append(results, schema.Result{Benchmark: fmt.Sprint("quiet", i), Runtime: runtime, Status: status, Reason: fmt.Sprint("reason ", i)})
		}
	}
	return results
}

func TestACommentFitsOneScreen(t *testing.T) {
	results := without(schema.StatusUnchanged, 900)
	for i := range 100 {
		results = append(results, pairOf(fmt.Sprint("fine", i), 100)...)
	}
	report := changeOf(slices.Concat(results, pairOf("write", 130), pairOf("parse it's", 300))...)
	for i := range report.Results {
		if s := report.Results[i].Summary; s != nil {
			s.Layouts = 5
		}
	}
	report.Suite.Arguments = new("./... --param n=5")
	screen, folded, _ := strings.Cut(rendered(t, report, Options{Format: Markdown}), "</summary>")
	rendertest.Golden(t, "comment.md", screen+"\n")
	if !strings.Contains(folded, "| fine99 |") || strings.Contains(folded, "quiet7") {
		t.Errorf("the folded part is\n%s", folded)
	}
}

func TestRowsWithoutATimeAreSummedUp(t *testing.T) {
	for _, status := range []schema.Status{schema.StatusUnchanged, schema.StatusSkipped, schema.StatusFailed} {
		report := changeOf(append(without(status, 900), pairOf("parse", 100)...)...)
		for _, format := range []Format{Table, Markdown} {
			if out := rendered(t, report, Options{Format: format}); strings.Count(out, "\n") > 60 || !strings.Contains(out, string(status)) {
				t.Errorf("900 %s rows give the %s\n%s", status, format, out)
			}
		}
		if rows := strings.Count(rendered(t, report, Options{Format: HTML}), "<tr"); rows > 30 {
			t.Errorf("900 %s rows give %d on the page", status, rows)
		}
		if rows, err := csv.NewReader(strings.NewReader(rendered(t, report, Options{Format: CSV}))).ReadAll(); err != nil || len(rows) != 1803 {
			t.Errorf("the CSV has %d rows (%v)", len(rows), err)
		}
	}
	if out := rendered(t, changeOf(without(schema.StatusUnchanged, 3)...), Options{}); !strings.Contains(out, "none was measured") || !strings.Contains(out, "Gate passed: 3 unchanged.") {
		t.Errorf("with nothing changed it says\n%s", out)
	}
}

func TestWhatTheTimeLimitLeftOpenIsListed(t *testing.T) {
	report := changeOf(slices.Concat(pairOf("parse", 105), pairOf("write", 100))...)
	report.Results[0].Stop, report.Results[1].Stop, report.Gate.Open = schema.StopTimeLimit, schema.StopTimeLimit, []string{"late on go"}
	for _, format := range []Format{Table, Markdown, HTML} {
		if out := rendered(t, report, Options{Format: format}); !strings.Contains(out, "with parse on go still open") || !strings.Contains(out, "late on go") {
			t.Errorf("the %s is\n%s", format, out)
		}
	}
}

func TestAnUncheckedResultIsNotedOnlyAgainstOtherCode(t *testing.T) {
	unchecked := func(results ...schema.Result) []schema.Result {
		for i := range results {
			results[i].Check = schema.CheckNone
		}
		return results
	}
	for report, want := range map[*schema.Report]bool{
		changeOf(unchecked(pairOf("b", 100)...)...):                                                               false,
		rendertest.Analysed("", unchecked(rendertest.Steady("b", "go", 1))...):                                    false,
		rendertest.Analysed("", unchecked(rendertest.Steady("b", "go", 1), rendertest.Steady("b", "java", 2))...): true,
	} {
		if out := rendered(t, report, Options{}); strings.Contains(out, "not checked") != want {
			t.Errorf("want the note: %v, in\n%s", want, out)
		}
	}
}
