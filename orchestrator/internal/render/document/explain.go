package document

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/doubt"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	mostFunctions, mostSites = 8, 4
	// leastListed is the share of a contender's time or allocations that is worth a row.
	leastListed = 0.01
)

// Explanation says where the time of one case's contenders goes.
type Explanation struct {
	Title string
	// Findings have a sentence for each contender, and Tables the figures behind them.
	Findings []Remark
	Tables   []Table
	// Caveats say what is doubtful about a time, how a profiler misleads, and why a contender has no profile.
	Caveats []Remark
}

// ExplanationLegend goes below any explanation.
const ExplanationLegend = "Times and bytes are per operation: a profile's shares of what was measured without a profiler. " +
	"Self is a function without those that it calls, and total includes them. Other cores is CPU time spent meanwhile, " +
	"which is no part of the time. An empty cell is unknown."

// Explain covers one case. Results are all of that case, with or without a profile.
func Explain(c profile.Case, results []schema.Result) Explanation {
	e := Explanation{Title: c.Title}
	var lists []Table
	var caveats Ordered[string]
	for _, contender := range c.Contenders {
		switch {
		case contender.Diff != nil:
			e.Findings = append(e.Findings, Remark{Label: contender.Runtime + ":", Text: Blame(contender), Tone: Strong})
			e.Tables = append(e.Tables, changesTable(contender))
			if before := contender.Diff.Baseline; len(contender.Diff.Changes) == 0 || profile.AllocatesOtherwise(contender, before) {
				lists = append(lists, hottestTable(contender), sitesTable(contender))
			}
		case !slices.ContainsFunc(c.Contenders, func(other *profile.Contender) bool { return other.Diff != nil && other.Diff.Baseline == contender }),
			slices.ContainsFunc(c.Contenders, func(other *profile.Contender) bool { return other != contender && other.Diff == nil }):
			e.Findings = append(e.Findings, Remark{Label: contender.Runtime + ":", Text: whereItGoes(contender), Tone: Strong})
			lists = append(lists, hottestTable(contender), sitesTable(contender))
		}
		for _, warning := range contender.Warnings {
			if doubt.Of(warning.Code).Severity >= doubt.Shaky {
				caveats.Add(Advised(warning), contender.Runtime)
			}
		}
		if caveat := contender.Profile.Caveat; caveat != "" {
			caveats.Add(caveat, contender.Runtime)
		}
	}
	e.Tables = slices.DeleteFunc(slices.Concat(e.Tables, []Table{partsTable(c)}, lists), Table.Empty)
	for _, result := range results {
		if i := slices.IndexFunc(result.Notes, isNoProfile); i >= 0 {
			caveats.Add(sentence(result.Notes[i].Message), result.Runtime)
		}
	}
	for _, caveat := range caveats.Keys {
		e.Caveats = append(e.Caveats, Remark{Label: enumerate(caveats.Values[caveat]) + ":", Text: caveat, Tone: Caution})
	}
	return e
}

// Blame names the function that changed most in the direction of the whole, in a sentence. The contender has a Diff.
func Blame(c *profile.Contender) string {
	diff := c.Diff
	if c.Comparison.Withheld != "" {
		return "its time cannot be compared with that of " + diff.Baseline.Runtime + ", so no function is named; see its warning."
	}
	chief := slices.IndexFunc(diff.Changes, func(change profile.Change) bool { return change.Ns()*diff.TotalNs > 0 })
	if chief < 0 {
		return unexplained(c)
	}
	change := diff.Changes[chief]
	text := fmt.Sprintf("%s%s %s (±%s) of the %s against %s.", functionName(change.Function), calledFrom(change.Caller),
		signedDuration(change.Ns()), duration(change.ErrorNs), signedDuration(diff.TotalNs), diff.Baseline.Runtime)
	// Time that has only moved, as to a function's new name, is no cause.
	if i := slices.IndexFunc(diff.Changes, func(other profile.Change) bool { return other.Ns()/change.Ns() < -0.5 }); i >= 0 {
		text += fmt.Sprintf(" Against that stands %s %s.", functionName(diff.Changes[i].Function), signedDuration(diff.Changes[i].Ns()))
	}
	if change.Origin == schema.OriginCollector && diff.Site != nil {
		text += fmt.Sprintf(" %s allocates %s more.", functionName(*diff.Site), size(diff.SiteBytes))
	}
	return hedged(c, text)
}

// unexplained is for a contender none of whose functions changed in the direction of the whole.
func unexplained(c *profile.Contender) string {
	text := "no function's time differs from " + c.Diff.Baseline.Runtime + " by more than the noise."
	if len(c.Diff.Changes) > 0 {
		text = fmt.Sprintf("no function accounts for the %s against %s: those that are listed went the other way.", signedDuration(c.Diff.TotalNs), c.Diff.Baseline.Runtime)
	}
	if verdict := c.Comparison.Verdict; verdict == schema.VerdictSlower || verdict == schema.VerdictFaster {
		text += " A larger --profile-budget, such as 30s, sees smaller changes."
	}
	return text
}

// hedged marks a finding whose profiler has a caveat.
func hedged(c *profile.Contender, finding string) string {
	if c.Profile.Caveat != "" {
		return finding + " Take that as a hint."
	}
	return finding
}

func whereItGoes(c *profile.Contender) string {
	hottest := c.Time.Costs()[0]
	return hedged(c, fmt.Sprintf("%s of its %s is in %s%s.", share(hottest.Self, c.Time.Total), duration(c.Time.Total), functionName(hottest.Function), calledFrom(hottest.Caller)))
}

func functionName(function schema.Function) string {
	if function.Name == "(anonymous)" && function.Where != "" {
		return "(anonymous, in " + function.Where + ")"
	}
	return function.Name
}

func calledFrom(caller *schema.Function) string {
	if caller == nil {
		return ""
	}
	return " under " + functionName(*caller)
}

func signedDuration(ns float64) string {
	if ns < 0 {
		return "-" + duration(-ns)
	}
	return "+" + duration(ns)
}

func share(part, whole float64) string { return fmt.Sprintf("%.0f%%", 100*part/whole) }

func callerName(caller *schema.Function) string {
	if caller == nil {
		return ""
	}
	return functionName(*caller)
}

func changesTable(c *profile.Contender) Table {
	t := Table{Title: c.Runtime + " against " + c.Diff.Baseline.Runtime + ": functions whose self time changed", Keys: 1, Columns: []Column{
		Left("function"), right("change"), right("±"), right("before"), right("after"), Left("under"), Left("in"),
	}}
	for _, change := range c.Diff.Changes {
		cells := Cells(change.Name, signedDuration(change.Ns()), duration(change.ErrorNs), duration(change.BeforeNs), duration(change.AfterNs), callerName(change.Caller), change.Where)
		if cells[1].Tone = Good; change.Ns() > 0 {
			cells[1].Tone = Bad
		}
		t.Rows = append(t.Rows, Row{Cells: cells})
	}
	return t.Pruned()
}

func partsTable(c profile.Case) Table {
	t := Table{Title: "Where the time goes", Keys: 1, Columns: []Column{
		Left("runtime"), right("time/op"), right("your code"), right("libraries"), right("collector"), right("compiler"), right("kernel"), right("waiting"), right("other cores"),
	}}
	for _, contender := range c.Contenders {
		parts, total := contender.Parts, contender.Time.Total
		cells := Cells(contender.Runtime, duration(total))
		for _, part := range []*float64{&parts.Own, &parts.Library, &parts.Collector, parts.Compiler, parts.Kernel, parts.Waiting} {
			cells = append(cells, Cell{Text: known(part, func(ns float64) string { return share(ns, total) })})
		}
		beside := known(parts.Beside, func(ns float64) string { return "+" + share(ns, total) })
		t.Rows = append(t.Rows, Row{Cells: append(cells, Cell{Text: beside})})
	}
	return t
}

func hottestTable(c *profile.Contender) Table {
	return costsTable(c.Runtime+": hottest functions", c.Time, mostFunctions, duration)
}

func sitesTable(c *profile.Contender) Table {
	if c.Allocations == nil {
		return Table{}
	}
	return costsTable(c.Runtime+": allocation sites", c.Allocations, mostSites, size)
}

func costsTable(title string, tree *profile.Tree, most int, format func(float64) string) Table {
	t := Table{Title: title, Keys: 1, Columns: []Column{Left("function"), right("self"), right("share"), right("total"), Left("under"), Left("in")}}
	rest := tree.Total
	for _, cost := range tree.Costs() {
		if len(t.Rows) == most || cost.Self < leastListed*tree.Total {
			break
		}
		rest -= cost.Self
		t.Rows = append(t.Rows, Row{Cells: Cells(cost.Name, format(cost.Self), share(cost.Self, tree.Total), format(cost.Total), callerName(cost.Caller), cost.Where)})
	}
	if rest >= leastListed*tree.Total {
		t.Rows = append(t.Rows, Row{Total: true, Cells: Cells("all others", format(rest), share(rest, tree.Total), "", "", "")})
	}
	return t.Pruned()
}

// Explanations covers every case that has a profile.
func Explanations(report *schema.Report, cases []profile.Case) []Explanation {
	var results Ordered[schema.Result]
	for _, result := range report.Results {
		results.Add(result.Key(), result)
	}
	explanations := make([]Explanation, len(cases))
	for i, c := range cases {
		explanations[i] = Explain(c, results.Values[c.Contenders[0].Key()])
	}
	return explanations
}
