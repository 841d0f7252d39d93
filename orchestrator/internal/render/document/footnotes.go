package document

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/doubt"
	"github.com/orchestrate/orchestrate/schema"
)

// footnoteLetters lack those that look like digits.
const footnoteLetters = "abcdefghijkmnpqrstuvwxyz"

// mostRepeats is how many footnotes may each end in the same advice, before it is given once.
const mostRepeats = 2

// Footnotes gathers the warnings of all results. Rows share a footnote only if its whole
// text is true of each, so a mark never leads to another row's figures.
type Footnotes struct {
	remarks []Remark
	own     map[*schema.Result][]Remark
}

// NewFootnotes has every warning if complete, and otherwise only those that should
// change what the reader does.
func NewFootnotes(x *Index, complete bool) *Footnotes {
	var byAdvice Ordered[schema.Warning]
	about := map[schema.Warning][]*schema.Result{}
	measured, counters := 0, countersIn(x)
	for i := range x.Results {
		result := &x.Results[i]
		if result.Status == schema.StatusOK {
			measured++
		}
		for _, warning := range doubts(result) {
			aside := doubt.Of(warning.Code).Severity == doubt.Background ||
				warning.Code == doubt.ResultChanged && counters[result.Key()] ||
				x.Metric.AtStartup() && doubt.Of(warning.Code).Later
			if aside && !complete {
				continue
			}
			if about[warning] == nil {
				byAdvice.Add(warning.Code+"\x00"+warning.Advice, warning)
			}
			about[warning] = append(about[warning], result)
		}
	}
	notes := &Footnotes{own: map[*schema.Result][]Remark{}}
	var general []Remark
	labelled := 0
	for _, key := range byAdvice.Keys {
		var particular []schema.Warning
		for _, warning := range byAdvice.Values[key] {
			if about[warning] = slices.Compact(about[warning]); measured > 1 && countMeasured(about[warning]) == measured {
				general = append(general, Remark{Label: "all", Text: Advised(warning), Tone: Caution})
			} else {
				particular = append(particular, warning)
			}
		}
		notes.add(particular, about, labelled)
		labelled += len(particular)
	}
	notes.remarks = append(notes.remarks, general...)
	return notes
}

// add labels warnings that have the same advice, counting on from first.
func (f *Footnotes) add(warnings []schema.Warning, about map[schema.Warning][]*schema.Result, first int) {
	adviseOnce := len(warnings) > mostRepeats && warnings[0].Advice != ""
	for i, warning := range warnings {
		note := Remark{Label: footnoteLabel(first + i), Text: Advised(warning), Tone: Caution}
		for _, result := range about[warning] {
			f.own[result] = append(f.own[result], note)
		}
		if adviseOnce {
			note.Text = sentence(warning.Message)
		}
		f.remarks = append(f.remarks, note)
	}
	if adviseOnce {
		label := footnoteLabel(first) + "–" + footnoteLabel(first+len(warnings)-1)
		f.remarks = append(f.remarks, Remark{Label: label, Text: sentence(warnings[0].Advice), Tone: Caution})
	}
}

// footnoteLabel counts as a spreadsheet's columns do.
func footnoteLabel(n int) string {
	letter := string(footnoteLetters[n%len(footnoteLetters)])
	if n < len(footnoteLetters) {
		return letter
	}
	return footnoteLabel(n/len(footnoteLetters)-1) + letter
}

// Of gives a result's own footnotes in full, without those that are about all results.
func (f *Footnotes) Of(result *schema.Result) []Remark { return f.own[result] }

func (f *Footnotes) mark(cell Cell, result *schema.Result) Cell {
	cell.Notes = f.Of(result)
	for _, note := range cell.Notes {
		cell.Marks = Join(",", cell.Marks, note.Label)
	}
	return cell
}

// countersIn finds the cases whose result changes on every runtime alike, as a counter's does.
func countersIn(x *Index) map[string]bool {
	counters := map[string]bool{}
	for _, b := range x.Benchmarks {
		counters[b.Results[0].Key()] = len(b.Results) > 1 && !slices.ContainsFunc(b.Results, func(r *schema.Result) bool {
			return Timed(r) && !slices.ContainsFunc(r.Warnings, func(w schema.Warning) bool { return w.Code == doubt.ResultChanged })
		})
	}
	return counters
}

func countMeasured(results []*schema.Result) (measured int) {
	for _, result := range results {
		if result.Status == schema.StatusOK {
			measured++
		}
	}
	return measured
}

func Advised(warning schema.Warning) string {
	return Join(" ", sentence(warning.Message), sentence(warning.Advice))
}

// doubts adds to a result's warnings what its other fields say about how far
// its numbers can be trusted.
func doubts(result *schema.Result) []schema.Warning {
	found := slices.Clone(result.Warnings)
	if !Timed(result) {
		return found
	}
	add := func(code, message string) { found = append(found, schema.Warning{Code: code, Message: message}) }
	switch result.Check {
	case schema.CheckOff:
		add("check off", "result not checked: the suite says check: false")
	case schema.CheckNone, "":
		add("no value", "result not checked: nothing shows that the contenders did the same work")
	default:
	}
	if result.Comparison == nil {
		return found
	}
	if c := result.Comparison; c.Verdict == schema.VerdictUnclear && c.Advice != "" {
		add("unclear", c.Advice)
	}
	return found
}
