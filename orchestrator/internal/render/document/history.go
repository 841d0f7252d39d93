package document

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
)

// fewReports is the number below which only a large step can be told from noise.
const fewReports = 30

// History is what the terminal, Markdown and the page all say about many reports.
type History struct {
	Answer
	// Switches are the changes of machine or runtime.
	Switches []Remark
	Steps    Table
	// Confirmations has one for each row of Steps.
	Confirmations []Remark
	// Series has a row for each of the history's series.
	Series Table
	Legend string
	Notes  []Remark
}

// OfHistory puts the newest steps first.
func OfHistory(h *history.History) History {
	d := History{Series: seriesTable(h), Notes: historyNotes(h), Switches: Map(h.Switches, func(s history.Switch) Remark { return switchRemark(h, s) })}
	d.Steps = NewTable("Steps", 1, "step", "benchmark", "runtime", ">change", ">from", ">to", "between", "first seen")
	found, slower := h.Steps(), 0
	slices.SortStableFunc(found, func(a, b history.Found) int { return cmp.Compare(b.After, a.After) })
	for i, step := range found {
		number, change := strconv.Itoa(i+1), changeCell(step.Ratio())
		d.Steps.Add(number, step.Series.Title(), step.Series.Runtime, change, duration(step.BeforeNs), duration(step.AfterNs),
			Revision(h, step.Before)+" and "+Revision(h, step.After), day(h.Reports[step.After]))
		if change.Tone == Bad {
			slower++
		}
		d.Confirmations = append(d.Confirmations, confirmation(h, number, step))
	}
	d.Steps = d.Steps.Pruned()
	d.Headline = "No step was found in " + Plural(len(h.Reports), "report") + "."
	if len(found) > 0 {
		d.Headline = fmt.Sprintf("%s in %s: %d slower, %d faster.", Plural(len(found), "step"), Plural(len(h.Reports), "report"), slower, len(found)-slower)
	}
	if h.Dated {
		d.Basis = fmt.Sprintf("They run from %s to %s.", day(h.Reports[0]), day(h.Reports[len(h.Reports)-1]))
	}
	d.Legend = "Reports are not paired with each other, so a step is a lead until a bisection confirms it. " +
		"\"Oldest\" and \"newest\" are single reports, with all their noise."
	return d
}

// Found has the steps, and how to confirm them.
func (d History) Found() []Block {
	return []Block{{Remarks: d.Switches}, {Table: d.Steps}, {Remarks: d.Confirmations}}
}

// Background has every series, and what limits the search.
func (d History) Background() []Block {
	return []Block{{Table: d.Series}, Aside(d.Legend), {Remarks: d.Notes}}
}

func changeCell(ratio float64) Cell {
	return Cell{Text: Shift(ratio), Tone: toneOf(ratio > 1), Order: ratio}
}

func toneOf(worse bool) Tone {
	if worse {
		return Bad
	}
	return Good
}

func day(r *history.Report) string {
	if r.StartedAt.IsZero() {
		return ""
	}
	return r.StartedAt.UTC().Format("2006-01-02")
}

// Revision names a report by its commit, or else by its file.
func Revision(h *history.History, report int) string {
	r := h.Reports[report]
	if r.Commit == "" {
		return r.Name
	}
	return fmt.Sprintf("%.10s", r.Commit)
}

func confirmation(h *history.History, number string, step history.Found) Remark {
	r := Remark{Label: "Step " + number + ":", Tone: Strong}
	var doubts []string
	if len(step.Also) > 0 {
		doubts = append(doubts, sentence(enumerate(step.Also)+" changed there too, which may be the cause"))
	}
	if h.Reports[step.Before].Dirty || h.Reports[step.After].Dirty {
		doubts = append(doubts, "Uncommitted changes were measured.")
	}
	if step.Earliest != step.Before || step.Latest != step.After {
		doubts = append(doubts, fmt.Sprintf("It may lie anywhere between %s and %s.", Revision(h, step.Earliest), Revision(h, step.Latest)))
	}
	if command, err := h.Confirmation(step.Series, step.Step); err != nil {
		doubts = append(doubts, "No command can confirm it: "+err.Error()+".")
	} else {
		doubts, r.Command = append(doubts, "To confirm it:"), command
	}
	r.Text = Join(" ", doubts...)
	return r
}

func switchRemark(h *history.History, s history.Switch) Remark {
	var kinds, changes []string
	differ := func(kind, subject, from, to, absent string) {
		if from != to {
			kinds = append(kinds, kind)
			changes = append(changes, fmt.Sprintf("%s went from %s to %s", subject, cmp.Or(from, absent), cmp.Or(to, absent)))
		}
	}
	differ("machine", "the machine", describeMachine(s.From.Machine), describeMachine(s.To.Machine), "unknown")
	differ("runtime version", s.Runtime, s.From.Version, s.To.Version, "an unknown version")
	differ("runtime options", "the options of "+s.Runtime, s.From.Options, s.To.Options, "none")
	differ("suite", "the suite", s.From.Suite, s.To.Suite, "unknown")
	moved := "It became " + Shift(s.Median)
	if s.Series > 1 {
		moved = fmt.Sprintf("The median of %d contenders became %s (from %s to %s)", s.Series, Shift(s.Median), Shift(s.Least), Shift(s.Most))
	}
	return Remark{
		Label: Capital(enumerate(kinds)) + " changed:", Tone: Caution,
		Text: fmt.Sprintf("at %s, %s. %s; that is not counted as a step.", Join(" of ", Revision(h, s.At), day(h.Reports[s.At])), enumerate(changes), moved),
	}
}

func historyNotes(h *history.History) []Remark {
	var notes []Remark
	if len(h.Reports) < fewReports {
		notes = append(notes, Remark{Label: "Few reports:", Text: "a step needs three on each side, and a small one needs many more.", Tone: Caution})
	}
	notes = append(notes, OrderNote(h)...)
	if count := len(h.LeftOut); count > 0 {
		const shown = 5
		lines := slices.Clone(h.LeftOut[:min(count, shown)])
		if count > shown {
			lines = append(lines, fmt.Sprintf("and %d more", count-shown))
		}
		notes = append(notes, Remark{Label: "Left out:", Text: Plural(count, "file") + " without results.", Lines: lines, Tone: Caution})
	}
	return notes
}

// OrderNote is empty if the reports are in the order of their dates.
func OrderNote(h *history.History) []Remark {
	if h.Dated || len(h.Reports) < 2 {
		return nil
	}
	return []Remark{{
		Label: "No dates:", Tone: Caution,
		Text: "some files have none, so all are in the order in which they were named, and by name within a folder. A date in a file's name, such as 2026-01-31, counts.",
	}}
}

// ReportsTable lists the reports in the order of the plots.
func ReportsTable(h *history.History) Table {
	t := NewTable("", 1, "file", "started", "commit", "preset", "machine", "state")
	for _, r := range h.Reports {
		var state string
		if r.Partial {
			state = "partial"
		}
		t.Add(r.Name, Moment(r.StartedAt), fmt.Sprintf("%.10s", r.Commit), r.Settings.Preset, describeMachines(r.Machines), state)
	}
	return t.Pruned()
}
