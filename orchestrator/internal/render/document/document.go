// Package document decides what to say about a report, for every output alike.
//
// An [Index] arranges the report: results by benchmark, and the runtimes that are
// compared with each other side by side. It asks package labels who those are, so a
// report may have one baseline or several.
//
// What a person reads is a list of [Block]: an [Answer] in words, tables, a legend and
// footnotes. The tables of results are each a [Pivot] of the same entries, whose figures are
// already rounded to the digits that their intervals support, so no two outputs can disagree.
// Text is not yet escaped, and a [Tone] stands for a colour, since each medium does both in its own way.
package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// outputLines is how much of what a failed child printed is shown unasked.
const outputLines = 8

// Medium says what an output wants to be told, and how much room it has.
type Medium struct {
	View View
	// Details adds the latency and resource tables and spells out every warning.
	Details bool
	// Fits says whether a table is narrow enough. It is nil where a cell can have two lines.
	Fits func(Table) bool
}

// mostStacked is how many runtimes stand side by side in cells of two lines, before they are listed instead.
const mostStacked = 12

// Opening is the answer, and the alerts that change the meaning of all the rest.
func Opening(x *Index) []Block {
	answer := AnswerOf(x).Block()
	answer.Text = append(answer.Text, muted(Versions(x)))
	return []Block{{Heading: x.Title}, answer, {Remarks: Alerts(x)}}
}

// Body has the figures behind the answer, and all that explains them.
func Body(x *Index, m Medium) (blocks []Block) {
	x, notes := x.Noted(m.Details)
	if m.Fits != nil && x.needsRankingTable() {
		blocks = Tables(RankingTable(x))
	}
	results, signs := x.results(m)
	services := x.ServiceTable()
	if x.onlyServices() && !services.Empty() && slices.Contains(serviceMeasures, x.Wording.Measure) {
		results, signs = Table{}, ""
	}
	blocks = slices.Concat(blocks, Tables(results, services, x.ScalingTable(), x.LoadTable()),
		[]Block{Aside(Legend(x), signs), {Remarks: Problems(x, m.Details)}, {Footnotes: notes.All}})
	switch {
	case m.Details:
		return slices.Concat(blocks, Tables(DetailTables(x.Shown, true)...), []Block{{Table: librariesTable(x)}, Aside(Unmeasured(x)...)})
	case x.anyContender(x.aboutResources):
		return append(blocks, Tables(DetailTables(x.Shown, false)...)...)
	}
	return append(blocks, Block{Table: metricsTable(x.Benchmarks)})
}

// results makes a matrix as dense as the medium allows.
func (x *Index) results(m Medium) (t Table, legend string) {
	switch {
	case m.Fits == nil && (x.IsChange() || len(x.RuntimeNames) <= mostStacked):
		t, legend = x.Overview()
		return t.Titled("Results"), Join(" ", HarnessLegend(x), legend)
	case m.Fits == nil:
		return x.ListTable(x.listed()).Titled("Results"), HarnessLegend(x)
	case x.showsMatrix(m.View):
		t, legend = x.matrixTable(withIntervals)
		for level := withTimes; level >= ratiosOnly && !m.Fits(t); level-- {
			t, legend = x.matrixTable(level)
			legend = Join(" ", legend, "For the intervals, add --view list.")
		}
		return t, legend
	case x.IsChange():
		return x.changeTable(), ""
	}
	if t = x.ListTable(x.listed()); len(ThreadScaling(x)) > 0 || !m.Fits(t) {
		return t.Keep(func(c int) bool { return t.Columns[c].Name != rateColumn }), ""
	}
	return t, ""
}

func Alerts(x *Index) []Remark {
	var found []Remark
	if x.Partial {
		found = append(found, Remark{Label: "Partial report:", Text: "not all of the plan was measured.", Tone: Caution})
	}
	if open := x.where(func(r *schema.Result) bool { return r.Stop == schema.StopTimeLimit && !x.Labels.IsEarlier(r.Runtime) }); len(open) > 0 {
		found = append(found, Remark{Label: "Time limit:", Tone: Caution,
			Text: "it ended the run with " + abridge(Map(open, x.Subject), mostListed) + " still open. Raise --time-limit, or go on with --resume."})
	}
	if s := x.Shards; s != nil && len(s.Held) < s.Count {
		found = append(found, Remark{Label: "Shards:", Text: fmt.Sprintf("this report holds only %s of %d.", enumerate(Map(s.Held, strconv.Itoa)), s.Count), Tone: Caution})
	}
	if len(x.Results) == 0 {
		found = append(found, Remark{Label: "Empty report:", Text: "it holds no results.", Tone: Caution})
	}
	for _, message := range x.Errors {
		lines := splitLines(message)
		found = append(found, Remark{Label: "error:", Text: lines[0], Lines: lines[1:], Tone: Bad})
	}
	return found
}

// Problems gives each reason for a missing time once, with the contenders that share it.
// Unless complete, it keeps to a few lines however many there are.
func Problems(x *Index, complete bool) []Remark {
	without := Filter(x.All(), func(r *schema.Result) bool { return r.Status != schema.StatusOK && !unchanged(r) })
	reasons := GroupBy(without, func(r *schema.Result) string { return string(r.Status) + r.Reason })
	var rest []Remark
	if len(reasons) > mostListed && !complete {
		// What broke is not to be crowded out by what was skipped.
		reasons = slices.Concat(Filter(reasons, isBroken), Filter(reasons, func(alike []*schema.Result) bool { return !isBroken(alike) }))
		others := Plural(len(slices.Concat(reasons[mostListed:]...)), "more result")
		reasons, rest = reasons[:mostListed], []Remark{{Label: "others:", Text: others + " without a time; --details gives each reason.", Tone: Caution}}
	}
	found := Map(reasons, func(results []*schema.Result) Remark {
		status, reason := statusCell(results[0]), splitLines(results[0].Reason)
		return Remark{Label: status.Text + ":", Tone: status.Tone, Text: Join(": ", subjects(results), reason[0]), Lines: slices.Concat(reason[1:], evidence(results, complete))}
	})
	if names := x.unchangedNames(); len(names) > 0 {
		rest = append(rest, Remark{Label: "unchanged:", Tone: Muted,
			Text: fmt.Sprintf("%s ran no changed code, and went unmeasured: %s. To measure them, add --measure-all.", Plural(len(names), "benchmark"), abridge(names, mostNamed))})
		if complete && len(names) > mostNamed {
			rest[len(rest)-1].Lines = names
		}
	}
	return append(found, rest...)
}

func isBroken(alike []*schema.Result) bool { return alike[0].Status.Broken() }

// unchangedNames counts the two sides of a benchmark as one.
func (x *Index) unchangedNames() []string {
	return Map(x.where(func(r *schema.Result) bool { return unchanged(r) && !x.Labels.IsEarlier(r.Runtime) }), x.Subject)
}

func subjects(results []*schema.Result) string {
	return Join("; ", Map(GroupBy(results, func(r *schema.Result) string { return r.Runtime }), func(own []*schema.Result) string {
		return abridge(Map(own, (*schema.Result).Title), 2) + " on " + own[0].Runtime
	})...)
}

// evidence is what the reason leaves out: a value that disagreed, or the end of
// what the child printed.
func evidence(results []*schema.Result, complete bool) []string {
	var lines []string
	for _, result := range results {
		if result.Status == schema.StatusWrongResult && result.Value != nil && !strings.Contains(result.Reason, result.Value.Text) {
			lines = append(lines, contenderName(result)+" returned "+result.Value.Text)
		}
	}
	output := strings.TrimSpace(results[0].Output)
	if output == "" || strings.Contains(results[0].Reason, output) {
		return lines
	}
	printed := splitLines(output)
	if cut := len(printed) - outputLines; cut > 0 && !complete {
		return slices.Concat(lines, []string{"its output ends (--details shows all):"}, printed[cut:])
	}
	return slices.Concat(lines, []string{"its output:"}, printed)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\t", "    ")

func splitLines(text string) []string {
	return strings.Split(lineEnds.Replace(strings.TrimSpace(text)), "\n")
}
