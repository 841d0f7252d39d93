package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// outputLines is how much of what a failed child printed is shown unasked.
const outputLines = 8

// document is what the terminal, Markdown and the page all say about a report.
type document struct {
	// Alerts come first, because they change the meaning of all the rest.
	Alerts  []remark
	Results table
	Loads   table
	Legend  string
	// Problems explain the rows without a time.
	Problems []remark
	Notes    []remark
	Details  []table
	// Unmeasured explains the columns that Details lacks.
	Unmeasured  []string
	Gate        table
	GateOutcome []remark
}

// remark is a labelled paragraph, with lines that are kept as they are below it.
type remark struct {
	Label string
	Text  string
	Lines []string
	Tone  tone
}

// newDocument leaves Results and Details to the caller. If complete, it cuts nothing short.
func newDocument(x *index, notes *footnotes, complete bool) document {
	d := document{Alerts: alerts(x), Legend: legend(x), Problems: problems(x, complete), Notes: notes.remarks}
	if len(x.loads) > 0 {
		d.Loads, d.Legend = loadTable(x.loads, notes), join(" ", d.Legend, loadLegend)
	}
	for _, warning := range x.Warnings {
		d.Notes = append(d.Notes, remark{Label: "all", Text: advised(warning), Tone: caution})
	}
	if complete {
		d.Unmeasured = unmeasured(x)
	}
	d.addGate(x.Gate)
	return d
}

// textDocument makes a matrix as dense as fits allows.
func textDocument(x *index, options Options, fits func(table) bool) document {
	notes := newFootnotes(x, options.Details)
	d := newDocument(x, notes, options.Details)
	switch {
	case x.showsMatrix(options.View):
		level := withIntervals
		for d.Results = matrixTable(x, notes, level); level > ratiosOnly && !fits(d.Results); {
			level--
			d.Results = matrixTable(x, notes, level)
		}
		d.Legend = join(" ", d.Legend, matrixLegend(d.Results))
		if level != withIntervals {
			d.Legend += " For the intervals, add --view list."
		}
	case x.change:
		d.Results = changeTable(x, notes)
	default:
		d.Results = listTable(x.benchmarks, x.listedMeans(), notes)
	}
	if options.Details || x.anyContender(x.aboutResources) {
		d.Details = detailTables(x.benchmarks, options.Details)
	}
	return d
}

func (d *document) addGate(gate *schema.Gate) {
	if gate != nil {
		d.Gate, d.GateOutcome = gateTable(gate), []remark{gateOutcome(gate)}
	}
}

func alerts(x *index) []remark {
	var found []remark
	if x.Partial {
		found = append(found, remark{Label: "Partial report:", Text: "not all of the plan was measured.", Tone: caution})
	}
	if s := x.Shards; s != nil && len(s.Held) < s.Count {
		held := make([]string, len(s.Held))
		for i, shard := range s.Held {
			held[i] = fmt.Sprint(shard)
		}
		found = append(found, remark{Label: "Shards:", Text: fmt.Sprintf("this report holds only %s of %d.", enumerate(held), s.Count), Tone: caution})
	}
	if len(x.Results) == 0 {
		found = append(found, remark{Label: "Empty report:", Text: "it holds no results.", Tone: caution})
	}
	for _, message := range x.Errors {
		lines := splitLines(message)
		found = append(found, remark{Label: "error:", Text: lines[0], Lines: lines[1:], Tone: bad})
	}
	return found
}

// problems gives each reason once, with the contenders that share it.
func problems(x *index, complete bool) []remark {
	var byReason ordered[*schema.Result]
	for i := range x.Results {
		if result := &x.Results[i]; result.Status != schema.StatusOK {
			byReason.add(string(result.Status)+result.Reason, result)
		}
	}
	var found []remark
	for _, key := range byReason.keys {
		results := byReason.values[key]
		first := results[0]
		reason := splitLines(first.Reason)
		found = append(found, remark{
			Label: string(first.Status) + ":", Tone: verdictCell(first).Tone,
			Text:  join(": ", subjects(results), reason[0]),
			Lines: slices.Concat(reason[1:], evidence(results, complete)),
		})
	}
	return found
}

func subjects(results []*schema.Result) string {
	var titles ordered[string]
	for _, result := range results {
		titles.add(result.Runtime, result.Title())
	}
	var parts []string
	for _, runtime := range titles.keys {
		parts = append(parts, abridge(titles.values[runtime], 2)+" on "+runtime)
	}
	return strings.Join(parts, "; ")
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
