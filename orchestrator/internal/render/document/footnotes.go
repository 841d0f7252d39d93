package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

const footnoteMarks = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ+"

// Footnotes gathers the warnings of all results, one footnote for each code.
type Footnotes struct {
	remarks []Remark
	marks   map[*schema.Result]string
}

// finding is a warning with the result that it is about.
type finding struct {
	schema.Warning
	result *schema.Result
}

// background lists the warnings that explain a figure without changing what to do with
// it: what they describe is already in the time and its interval.
var background = []string{"bimodal", "heavy-gc", "level-shift", "mean-differs", "noisy-warmup", "odd-process", "unclear"}

// NewFootnotes spells out every distinct message if complete. Otherwise it gives one
// of each kind, and only those that should change what the reader does.
func NewFootnotes(x *Index, complete bool) *Footnotes {
	var byCode Ordered[finding]
	measured, counters := 0, countersIn(x)
	for i := range x.Results {
		result := &x.Results[i]
		if result.Status == schema.StatusOK {
			measured++
		}
		for _, warning := range doubts(result) {
			if complete || !slices.Contains(background, warning.Code) && (warning.Code != resultChanged || !counters[result.Key()]) {
				byCode.Add(warning.Code, finding{warning, result})
			}
		}
	}
	notes := &Footnotes{marks: map[*schema.Result]string{}}
	var general []Remark
	for _, code := range byCode.Keys {
		findings := byCode.Values[code]
		note := footnote(findings, complete)
		if countMeasured(findings) == measured && measured > 1 {
			note.Label = "all"
			general = append(general, note)
			continue
		}
		note.Label = string(footnoteMarks[min(len(notes.remarks), len(footnoteMarks)-1)])
		notes.remarks = append(notes.remarks, note)
		for _, f := range findings {
			if !strings.Contains(notes.marks[f.result], note.Label) {
				notes.marks[f.result] += note.Label
			}
		}
	}
	notes.remarks = append(notes.remarks, general...)
	return notes
}

const resultChanged = "result-changed"

// countersIn finds the cases whose result changes on every runtime alike, as a counter's does.
func countersIn(x *Index) map[string]bool {
	counters := map[string]bool{}
	for _, b := range x.Benchmarks {
		counters[b.Results[0].Key()] = len(b.Results) > 1 && !slices.ContainsFunc(b.Results, func(r *schema.Result) bool {
			return Timed(r) && !slices.ContainsFunc(r.Warnings, func(w schema.Warning) bool { return w.Code == resultChanged })
		})
	}
	return counters
}

func countMeasured(findings []finding) int {
	results := map[*schema.Result]bool{}
	for _, f := range findings {
		if f.result.Status == schema.StatusOK {
			results[f.result] = true
		}
	}
	return len(results)
}

// marksOf gives the footnotes that apply to any of the results.
func (f *Footnotes) marksOf(results ...*schema.Result) string {
	var marks []byte
	for _, result := range results {
		marks = append(marks, f.marks[result]...)
	}
	slices.Sort(marks)
	return string(slices.Compact(marks))
}

func footnote(findings []finding, complete bool) Remark {
	var byMessage Ordered[string]
	for _, f := range findings {
		byMessage.Add(f.Message, contenderName(f.result))
	}
	note, first := Remark{Tone: Caution}, findings[0]
	if len(byMessage.Keys) > 1 {
		first.Message = fmt.Sprintf("%d cases, such as %s: %s", len(findings), contenderName(first.result), first.Message)
		if complete {
			for _, message := range byMessage.Keys {
				note.Lines = append(note.Lines, abridge(byMessage.Values[message], 3)+": "+message)
			}
		}
	}
	note.Text = Advised(first.Warning)
	return note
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
	if !Compared(result) {
		return found
	}
	if c := result.Comparison; c.Verdict == schema.VerdictUnclear && c.Advice != "" {
		add("unclear", c.Advice)
	}
	return found
}
