package document

import (
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

var steady, sampled, analysed = rendertest.Steady, rendertest.Sampled, rendertest.Analysed

func allocatingNothing(r schema.Result) schema.Result {
	for _, process := range r.Processes {
		process.Samples.Readings[schema.AllocBytes][0] = 0
	}
	return r
}

func revisions(metric schema.Measure, old, current schema.Result) *schema.Report {
	report := analysed(metric, old, current)
	report.Runtimes[0].Labels = schema.Labels{Runtime: "go", Revision: "main"}
	analysis.Analyze(report)
	return report
}

func TestAnswers(t *testing.T) {
	slow, quick := steady("b", "go", 300), steady("b", "java", 100)
	grouped := func(group string, r schema.Result) schema.Result {
		r.Group = group
		return r
	}
	bounded := steady("b", "java", 150)
	bounded.Processes[0].Warmup = &schema.Warmup{End: schema.WarmupTimeout, Cold: true}
	cold := steady("c", "java", 9000)
	cold.Processes[0].Warmup = &schema.Warmup{End: schema.WarmupTimeout, Cold: true}
	for name, c := range map[string]struct {
		report *schema.Report
		want   Answer
	}{
		"a shared lead": {
			analysed("", steady("b", "go", 180), sampled("b", "java", 104, 98, 101, 97, 105), sampled("b", "dotnet", 96, 103, 99, 104, 97)),
			Answer{"dotnet and java are fastest, about 1.8× as fast as go.", "dotnet and java cannot be told apart.", ""},
		},
		"a leader too noisy to place": {
			analysed("", slow, quick, sampled("b", "node", 20, 500, 30, 400, 50)),
			Answer{"java is 3.0× as fast as go; the comparison of node with java is unclear.", "", ""},
		},
		"equals": {
			analysed("", slow, steady("b", "deno", 300)),
			Answer{"go and deno are equally fast, within 2%.", "", ""},
		},
		"one process": {
			analysed("", sampled("b", "go", 300), sampled("b", "java", 100)),
			Answer{"The order of java and go is unclear (one process).", "As measured, java is 3.0× as fast as go, but one process cannot show how processes differ.", ""},
		},
		"an exception, and a cold process": {
			analysed("", steady("a", "go", 800), steady("a", "java", 100), steady("b", "go", 100), steady("b", "java", 200), steady("c", "go", 1), cold),
			Answer{
				"java is fastest, 2.0× as fast as go.",
				"The lead does not hold everywhere: go is faster than java on b. This is by the geometric mean over 2 benchmarks. It leaves out c, where some did not run or have no usable time.",
				"Do not trust c on java (never warmed up).",
			},
		},
		"no allocation on one benchmark": {
			analysed("alloc", allocatingNothing(steady("a", "go", 300)), steady("a", "java", 100), slow, quick),
			Answer{
				"go and java cannot be told apart by allocation.",
				"go allocates less on 1 benchmark, and java on 1. This is by the geometric mean over 2 benchmarks. " +
					"go allocates nothing on at least one, which leaves no mean: such a contender is ahead or behind only if no benchmark disagrees.",
				"",
			},
		},
		"a lead from one group": {
			analysed("", grouped("maths", steady("a", "go", 100)), grouped("maths", steady("a", "java", 400)), grouped("maths", steady("b", "go", 100)), grouped("maths", steady("b", "java", 400)),
				grouped("text", steady("c", "go", 100)), grouped("text", steady("c", "java", 100))),
			Answer{"go is fastest, 2.5× as fast as java. The lead over java comes from the group maths alone.", "This is by the geometric mean over 3 benchmarks.", ""},
		},
		"a lead in every group": {
			analysed("", grouped("maths", steady("a", "go", 100)), grouped("maths", steady("a", "java", 800)), grouped("text", steady("c", "go", 100)), grouped("text", steady("c", "java", 200))),
			Answer{"go is fastest, 4.0× as fast as java.", "This is by the geometric mean over 2 benchmarks.", ""},
		},
		"an upper bound below the leader": {
			analysed("", steady("b", "go", 160), steady("b", "node", 320), bounded),
			Answer{"java was not measured warm, so there is no winner: once warm it might overtake go.", "Not ranked, for too few benchmarks with a usable time: java.", "Do not trust b on java (never warmed up)."},
		},
		"a rival that failed": {
			analysed("", slow, quick, schema.Result{Benchmark: "b", Runtime: "node", Status: schema.StatusFailed}),
			Answer{"Of those ranked, java is fastest, 3.0× as fast as go.", "Not ranked, for too few benchmarks with a usable time: node.", "There is no time for b on node (failed)."},
		},
		"alone":           {analysed("", steady("b", "go", 2500)), Answer{Headline: "b on go takes 2.50 µs: 400 thousand operations per second."}},
		"cpu":             {analysed("cpu", slow, quick), Answer{Headline: "java uses the least CPU time, 67% less than go."}},
		"memory":          {analysed("rss", steady("b", "go", 2500), quick), Answer{Headline: "java uses the least memory, 1/25 as much as go."}},
		"start-up":        {analysed("startup", slow, quick), Answer{Headline: "java starts fastest, 3.0× as fast as go."}},
		"no allocation":   {analysed("alloc", allocatingNothing(steady("b", "go", 300)), quick), Answer{Headline: "go allocates nothing, unlike java."}},
		"a slowdown":      {revisions("", steady("b", "go@main", 100), steady("b", "go", 112)), Answer{Headline: "b on go is 12% slower than before."}},
		"more memory":     {revisions("rss", steady("b", "go@main", 100), slow), Answer{Headline: "b on go uses 3.0× as much memory as before."}},
		"new allocations": {revisions("alloc", allocatingNothing(steady("b", "go@main", 100)), slow), Answer{Headline: "b on go now allocates, and did not before."}},
		"threads": {rendertest.ThreadsReport(1, 2), Answer{
			Headline: "sum on go is 1.8× as fast with 2 threads as with 1 (91% efficiency). lock on go is 20% slower with 2 threads than with 1 (42% efficiency).",
		}},
	} {
		if got := AnswerOf(NewIndex(c.report)); got != c.want {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, c.want)
		}
	}
}

func TestWordsAndNumbersPointTheSameWay(t *testing.T) {
	for _, c := range []struct {
		measure          schema.Measure
		low, ratio, high float64
		want             string
	}{
		{"time", 0.25, 0.3, 0.4, "3.3× as fast [2.5×, 4.0×]"},
		{"time", 0.64, 0.8, 1.25, "20% faster [-25%, 36%]"},
		{"time", 1.1, 1.12, 1.14, "12.0% slower [10.0%, 14.0%]"},
		{"time", 2.2, 2.4, 2.6, "2.4× as slow [2.2×, 2.6×]"},
		{"time", 0.0001, 0.0002, 0.0004, "5000× as fast [2500×, 10000×]"},
		{"alloc", 1, 1, 1, "0.0% [0.0%, 0.0%]"},
		{"rss", 0.25, 0.3, 0.4, "70% less [60%, 75%]"},
		{"rss", 0.008, 0.01, 0.0125, "1/100 as much [1/80, 1/130]"},
		{"cpu", 1.1, 1.2, 1.3, "20% more [10%, 30%]"},
	} {
		w, interval := WordingOf(c.measure), &schema.Interval{Low: c.low, High: c.high}
		if got := w.Difference(c.ratio, interval) + " " + w.Range(c.ratio, interval); got != c.want {
			t.Errorf("%s, %v: got %q, want %q", c.measure, c.ratio, got, c.want)
		}
	}
}

func TestAMarkLeadsToItsRowsOwnWarning(t *testing.T) {
	report := rendertest.StudyReport(30, 2)
	for i := range report.Results {
		report.Results[i].Warnings = []schema.Warning{{Code: "drift", Message: "seen in " + contenderName(&report.Results[i]), Advice: "wait"}}
	}
	x, notes := NewIndex(report).Noted(false)
	texts := map[string]string{}
	for _, note := range notes.All {
		texts[note.Label] = note.Text
	}
	for i, row := range x.ListTable(x.listed()).Rows[:len(report.Results)] {
		want, marked := "Seen in "+row.Cells[0].Text+" on "+row.Cells[1].Text+".", row.Cells[len(row.Cells)-1]
		if texts[marked.Marks] != want || notes.Of(&x.Results[i])[0].Text != want+" Wait." {
			t.Errorf("the mark %q leads to %q, want %q", marked.Marks, texts[marked.Marks], want)
		}
	}
	if last := notes.All[len(notes.All)-1]; last.Text != "Wait." || !strings.HasPrefix(last.Label, "a–") {
		t.Errorf("the advice is %+v", last)
	}
}

func TestDriftIsNoNoteOnStartup(t *testing.T) {
	for metric, want := range map[schema.Measure]int{schema.MeasureTime: 1, schema.MeasureStartup: 0} {
		report := analysed(metric, steady("b", "go", 300), steady("b", "java", 100))
		report.Results[1].Warnings = []schema.Warning{{Code: "drift", Message: "the time fell by 22%"}}
		x, all := NewIndex(report).Noted(false)
		if notes := all.Of(&x.Results[1]); len(notes) != want {
			t.Errorf("by %s the row has the notes %v, want %d", metric, notes, want)
		}
	}
}

func TestThoseWhoShareARankAreNotAlwaysLevel(t *testing.T) {
	report := analysed("", steady("b", "go", 100), steady("b", "java", 200), sampled("b", "node", 20, 900, 30, 800, 50))
	x := NewIndex(report)
	if got := AnswerOf(x).Headline; got != "go is 2.0× as fast as java; the comparison of node with go is unclear." || report.Rankings[0].Places[1].Rank != 1 {
		t.Errorf("got %q, for the places %+v", got, report.Rankings[0].Places)
	}
}

func TestADoubtOfBothSidesNamesOne(t *testing.T) {
	report := revisions("", steady("b", "go@main", 100), steady("b", "go", 112))
	for i := range report.Results {
		report.Results[i].Warnings = []schema.Warning{{Code: "starved"}}
	}
	if got := AnswerOf(NewIndex(report)).Doubts; got != "Use with care: b on go (the machine was busy)." {
		t.Errorf("got %q", got)
	}
}
