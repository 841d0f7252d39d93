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
	// All ends with Shared, which are true of every result.
	All, Shared []Remark
	own         map[*schema.Result][]Remark
}

// Noted gives an index whose tables carry the marks of footnotes. These have every warning
// if complete, and otherwise only those that should change what the reader does.
func (x *Index) Noted(complete bool) (*Index, *Footnotes) {
	var byAdvice Ordered[schema.Warning]
	about := map[schema.Warning][]*schema.Result{}
	for _, result := range append(Map(x.Entries(x.Shown, nil), func(e Entry) *schema.Result { return e.Result }), x.Loads...) {
		for _, warning := range x.doubts(result) {
			aside := doubt.Of(warning.Code).Severity == doubt.Background ||
				warning.Code == doubt.ResultChanged && x.isCounter(result) ||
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
	noted, notes, labelled, measured := *x, &Footnotes{own: map[*schema.Result][]Remark{}}, 0, countMeasured(x.All())
	var shared []schema.Warning
	for _, key := range byAdvice.Keys {
		var particular []schema.Warning
		for _, warning := range byAdvice.Values[key] {
			if about[warning] = slices.Compact(about[warning]); measured > 1 && countMeasured(about[warning]) == measured {
				shared = append(shared, warning)
			} else {
				particular = append(particular, warning)
			}
		}
		notes.add(particular, about, labelled)
		labelled += len(particular)
	}
	notes.Shared = Map(append(shared, x.Warnings...), func(w schema.Warning) Remark { return Remark{Label: "all", Text: Advised(w), Tone: Caution} })
	notes.All, noted.notes = append(notes.All, notes.Shared...), notes
	return &noted, notes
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
		f.All = append(f.All, note)
	}
	if adviseOnce {
		label := footnoteLabel(first) + "–" + footnoteLabel(first+len(warnings)-1)
		f.All = append(f.All, Remark{Label: label, Text: sentence(warnings[0].Advice), Tone: Caution})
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

func (x *Index) mark(cell Cell, result *schema.Result) Cell {
	if x.notes != nil {
		cell.Marks = Join(",", Map(x.notes.Of(result), func(note Remark) string { return note.Label })...)
	}
	return cell
}

// isCounter is true of a case whose result changes on every runtime alike, as a counter's does.
func (x *Index) isCounter(r *schema.Result) bool {
	b := x.byKey[r.Key()]
	return b != nil && len(b.Results) > 1 && !slices.ContainsFunc(b.Results, func(r *schema.Result) bool { return Timed(r) && !hasWarning(r.Warnings, doubt.ResultChanged) })
}

func countMeasured(results []*schema.Result) int {
	return len(Filter(results, func(r *schema.Result) bool { return r.Status == schema.StatusOK }))
}

func Advised(warning schema.Warning) string {
	return Join(" ", sentence(warning.Message), sentence(warning.Advice))
}

// doubts adds to a result's warnings what its other fields say about how far
// its numbers can be trusted.
func (x *Index) doubts(result *schema.Result) []schema.Warning {
	found := slices.Clone(result.Warnings)
	if !Timed(result) || result.Load != nil {
		return found
	}
	add := func(code, message string) { found = append(found, schema.Warning{Code: code, Message: message}) }
	// An unchecked result matters only where it is set against another implementation.
	sameCode := slices.Contains([]schema.Across{schema.AcrossRevision, schema.AcrossVersion, schema.AcrossThreads}, x.Labels.Across)
	switch {
	case sameCode || x.alone(x.byKey[result.Key()], result):
	case result.Check == schema.CheckOff:
		add("check off", "result not checked: the suite says check: false")
	case result.Check == schema.CheckNone || result.Check == "":
		add("no value", "result not checked: nothing shows that the contenders did the same work")
	}
	if c := x.Comparison(result); c != nil && c.Verdict == schema.VerdictUnclear && c.Advice != "" {
		add("unclear", c.Advice)
	}
	return found
}
