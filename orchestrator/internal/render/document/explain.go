package document

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/doubt"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	mostFunctions, mostSites = 8, 4
	// leastListed is the share of a contender's time or allocations that is worth a row.
	leastListed = 0.01
	// leastStarved is the share of a change from which waiting for a CPU is worth a sentence.
	leastStarved = 0.1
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

// explain covers one case. Results are all of that case, with or without a profile.
func explain(c profile.Case, results []*schema.Result) Explanation {
	e := Explanation{Title: c.Title}
	var lists []Table
	var caveats Ordered[string]
	for _, contender := range c.Contenders {
		switch {
		case contender.Diff != nil:
			e.Findings = append(e.Findings, Remark{Label: contender.Runtime + ":", Text: Blame(contender), Tone: Strong})
			e.Tables = append(e.Tables, changesTable(contender))
			if before := contender.Diff.Baseline; len(contender.Diff.Changes) == 0 || profile.AllocatesOtherwise(contender, before) {
				lists = append(lists, costTables(contender)...)
			}
		case !slices.ContainsFunc(c.Contenders, func(other *profile.Contender) bool { return other.Diff != nil && other.Diff.Baseline == contender }),
			slices.ContainsFunc(c.Contenders, func(other *profile.Contender) bool { return other != contender && other.Diff == nil }):
			e.Findings = append(e.Findings, Remark{Label: contender.Runtime + ":", Text: whereItGoes(contender), Tone: Strong})
			lists = append(lists, costTables(contender)...)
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
	change := diff.Cause()
	if change == nil {
		return unexplained(c)
	}
	text := fmt.Sprintf("%s %s (±%s) of the %s against %s.", under(c, change.Function, change.Caller),
		signedDuration(change.Ns()), duration(change.ErrorNs), signedDuration(diff.TotalNs), diff.Baseline.Runtime)
	if math.Abs(diff.StarvedNs) > leastStarved*math.Abs(diff.TotalNs) {
		text += " That leaves out " + signedDuration(diff.StarvedNs) + " of waiting for a CPU, which is the machine's."
	}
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
	costs := c.Time.Costs()
	hottest := cmp.Or(Find(costs, func(cost profile.Cost) bool { return cost.Name != schema.StarvedName }), &costs[0])
	return hedged(c, fmt.Sprintf("%s of its %s is in %s.", share(hottest.Self, c.Time.Total), duration(c.Time.Total), strings.TrimSuffix(under(c, hottest.Function, hottest.Caller), ",")))
}

func functionName(function schema.Function) string {
	if function.Name == "(anonymous)" && function.Where != "" {
		return "(anonymous, in " + function.Where + ")"
	}
	return function.Name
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
	t := NewTable(c.Runtime+" against "+c.Diff.Baseline.Runtime+": functions whose self time changed", 1, "function", ">change", ">±", ">before", ">after", "under", "in")
	for _, change := range c.Diff.Changes {
		t.Add(change.Name, Cell{Text: signedDuration(change.Ns()), Tone: toneOf(change.Ns() > 0)}, duration(change.ErrorNs),
			duration(change.BeforeNs), duration(change.AfterNs), callerName(change.Caller), cmp.Or(c.Place(change.Function), change.Where))
	}
	return t.Pruned()
}

func partsTable(c profile.Case) Table {
	t := NewTable("Where the time goes", 1, "runtime", ">time/op", ">your code", ">libraries", ">collector", ">compiler", ">kernel", ">waiting", ">other cores")
	for _, contender := range c.Contenders {
		p, total := contender.Parts, contender.Time.Total
		of := func(ns float64) string { return share(ns, total) }
		t.Add(contender.Runtime, duration(total), of(p.Own), of(p.Library), of(p.Collector), known(p.Compiler, of), known(p.Kernel, of), known(p.Waiting, of),
			known(p.Beside, func(ns float64) string { return "+" + of(ns) }))
	}
	return t
}

// costTables are the hottest functions, and the allocation sites.
func costTables(c *profile.Contender) []Table {
	return []Table{costsTable(c.Runtime+": hottest functions", c.Time, mostFunctions, duration), costsTable(c.Runtime+": allocation sites", c.Allocations, mostSites, size)}
}

func costsTable(title string, tree *profile.Tree, most int, format func(float64) string) Table {
	t := NewTable(title, 1, "function", ">self", ">share", ">total", "under", "in")
	if tree == nil {
		return t
	}
	rest := tree.Total
	for _, cost := range tree.Costs() {
		if len(t.Rows) == most || cost.Self < leastListed*tree.Total {
			break
		}
		rest -= cost.Self
		t.Add(cost.Name, format(cost.Self), share(cost.Self, tree.Total), format(cost.Total), callerName(cost.Caller), cost.Where)
	}
	if rest >= leastListed*tree.Total {
		t.Add("all others", format(rest), share(rest, tree.Total)).Total = true
	}
	return t.Pruned()
}

// Explanations covers every case that has a profile.
func Explanations(x *Index, cases []profile.Case) []Explanation {
	return Map(cases, func(c profile.Case) Explanation { return explain(c, x.byKey[c.Contenders[0].Key()].Results) })
}

// Blocks has what was found, and then the figures.
func (e Explanation) Blocks() []Block {
	return slices.Concat([]Block{{Heading: e.Title}, {Remarks: e.Findings}}, Tables(e.Tables...), []Block{{Remarks: e.Caveats}})
}

// under names the user's own function first, with its file and line.
func under(c *profile.Contender, function schema.Function, caller *schema.Function) string {
	own := *cmp.Or(caller, &function)
	text := functionName(own) + inBrackets(c.Place(own))
	if caller != nil {
		text += ", in " + functionName(function) + ","
	}
	return text
}

// Diffed has the contenders whose profile is set against their baseline's.
func Diffed(report *schema.Report) (contenders []*profile.Contender) {
	for _, c := range profile.Explain(report) {
		contenders = append(contenders, Filter(c.Contenders, func(c *profile.Contender) bool { return c.Diff != nil })...)
	}
	return contenders
}

func isNoProfile(note schema.Warning) bool { return note.Code == "no-profile" }
