package document

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// mostApart is how far the leaders' leads may differ and still be given as one number.
const mostApart = 1.25

// telling puts one ranking into words.
type telling struct {
	Standing
	x *Index
	// amongOthers is true where other rankings have contenders that may be better still.
	amongOthers  bool
	oneOfSeveral bool
	// leaders are those that none is shown to be ahead of, and the rest follow in order.
	leaders, rest []int
}

func rankingAnswer(x *Index) Answer {
	standings := Standings(x)
	if len(x.where(x.HasFigure)) < 2 {
		return Answer{}
	}
	var headlines, basis []string
	for _, s := range standings[:min(len(standings), mostSentences)] {
		t := newTelling(x, s)
		headlines, basis = append(headlines, Join(" ", t.headline(), t.groupLead())), slices.Concat(basis, t.ties(), t.exceptions(), t.coverage())
	}
	if more := len(standings) - mostSentences; more > 0 {
		basis = append(basis, "The ranking has "+Plural(more, "more group")+".")
	}
	return Answer{Headline: Join(" ", headlines...), Basis: Join(" ", lists.Distinct(basis)...)}
}

func newTelling(x *Index, s Standing) telling {
	t := telling{Standing: s, x: x, amongOthers: len(x.Rankings) > 1 && s.Scope == "", oneOfSeveral: len(x.Rankings) > 1}
	// Ranks never fall as figures rise, so those who share the first may still have verdicts over each other.
	for _, place := range s.Order {
		if slices.ContainsFunc(s.Order, func(other int) bool { return s.beats(other, place) }) && len(t.leaders) > 0 {
			t.rest = append(t.rest, place)
		} else {
			t.leaders = append(t.leaders, place)
		}
	}
	// Verdicts need not be transitive, so a lone leader may have none over the next.
	if len(t.leaders) == 1 && len(t.rest) > 0 && len(t.ahead()) == 0 {
		t.leaders, t.rest = append(t.leaders, t.rest[0]), t.rest[1:]
	}
	return t
}

func (t telling) headline() string {
	if len(t.Places) == 0 {
		return fmt.Sprintf("%s cannot be ranked: no benchmark has a usable %s for two of them.", abridge(t.Unranked, mostNamed), t.Noun)
	}
	opening := ""
	if len(t.Unranked) > 0 && len(t.ahead()) == len(t.leaders) && !t.amongOthers {
		opening = "Of those ranked, "
	}
	if t.Scope != "" {
		opening = "With " + t.Scope + ", " + strings.ToLower(opening)
	}
	ahead := t.ahead()
	switch {
	case len(t.Challengers) > 0:
		return fmt.Sprintf("%s was not measured warm, so there is no winner%s: once warm it might overtake %s.",
			abridge(t.Challengers, mostNamed), inBrackets(t.Scope), abridge(t.names(t.leaders), mostNamed))
	case len(ahead) == 0:
		return asSentence(opening + t.level())
	case len(ahead) < len(t.leaders):
		// A leader that may be no better than the next is not called the best.
		others := slices.DeleteFunc(slices.Clone(t.leaders), func(place int) bool { return slices.Contains(ahead, place) })
		word := string(schema.VerdictUnclear)
		if len(t.leaders) == 2 {
			word = t.Against(others[0], ahead[0]).Word().Text
		}
		return fmt.Sprintf("%s%s %s; the comparison of %s with %s is %s.", opening, t.says(t.names(ahead)...), t.leads(ahead, t.object),
			abridge(t.names(others), mostNamed), abridge(t.names(ahead), mostNamed), word)
	case t.allZero(ahead):
		return fmt.Sprintf("%s%s nothing, unlike %s.", opening, t.says(t.names(ahead)...), abridge(t.names(t.rest), mostNamed))
	case t.amongOthers:
		return t.says(t.names(ahead)...) + " " + t.leads(ahead, t.object) + "."
	}
	return opening + t.says(t.names(ahead)...) + " " + t.Best + ", " + t.leads(ahead, "") + "."
}

// asSentence leaves the letter case of a name as it is.
func asSentence(text string) string {
	if strings.HasPrefix(text, "the order of") {
		return sentence(text)
	}
	return text + "."
}

// groupLead names the group of benchmarks without which the leader would not be ahead of the next.
func (t telling) groupLead() string {
	if len(t.ahead()) == 0 || len(t.Challengers) > 0 || t.IsRate() {
		return ""
	}
	leader, next := t.Places[t.ahead()[0]], t.Places[t.rest[0]]
	// A lead is the sum of the logarithms of the benchmarks' ratios.
	leads, sizes, whole, chief := map[string]float64{}, map[string]int{}, 0.0, ""
	ranked := t.x.ranked(t.Standing)
	for _, b := range ranked {
		own, other := FigureOf(b.On(leader.Runtime), t.Measure), FigureOf(b.On(next.Runtime), t.Measure)
		if own == nil || other == nil || min(own.Value, other.Value) <= 0 {
			return ""
		}
		group, lead := b.Results[0].Group, math.Log(other.Value/own.Value)
		leads[group], sizes[group], whole = leads[group]+lead, sizes[group]+1, whole+lead
	}
	for _, group := range slices.Sorted(maps.Keys(leads)) {
		if leads[group] > leads[chief] {
			chief = group
		}
	}
	if others := len(ranked) - sizes[chief]; chief == "" || others == 0 || whole-leads[chief] > float64(others)*math.Log1p(t.x.Settings.MarginPct/100) {
		return ""
	}
	return fmt.Sprintf("The lead over %s comes from the group %s alone.", next.Name, chief)
}

// ahead has the leaders with a verdict over the best of the rest.
func (t telling) ahead() []int {
	return slices.DeleteFunc(slices.Clone(t.leaders), func(place int) bool { return len(t.rest) == 0 || !t.beats(place, t.rest[0]) })
}

// allZero looks at one benchmark only, since one zero among several makes a geometric mean zero.
func (t telling) allZero(places []int) bool {
	return len(t.Benchmarks) == 1 && !slices.ContainsFunc(places, func(place int) bool { return t.Places[place].Value > 0 })
}

func (t telling) allSame(places []int) bool {
	for i, place := range places {
		if slices.ContainsFunc(places[i+1:], func(other int) bool { return t.Between(place, other).Verdict != schema.VerdictSame }) {
			return false
		}
	}
	return true
}

// level says that no leader is ahead of another.
func (t telling) level() string {
	names := abridge(t.names(t.leaders), mostNamed)
	switch {
	case t.allZero(t.leaders):
		return t.says(t.names(t.leaders)...) + " nothing"
	case t.allSame(t.leaders) && t.IsTime() && t.isSpeed:
		return fmt.Sprintf("%s are equally fast, within %s%%", names, count(t.x.Settings.MarginPct))
	case t.allSame(t.leaders):
		return fmt.Sprintf("%s have the same %s, within %s%%", names, t.Noun, count(t.x.Settings.MarginPct))
	case t.withheldAmong(t.leaders) != "":
		return "the order of " + names + " is unclear" + inBrackets(t.withheldAmong(t.leaders))
	case t.IsTime() && t.isSpeed:
		return names + " cannot be told apart"
	}
	return names + " cannot be told apart by " + t.Noun
}

// withheldAmong is the reason of the first pair whose interval seems to part them.
func (t telling) withheldAmong(places []int) (why string) {
	for i, place := range places {
		for _, other := range places[i+1:] {
			why = cmp.Or(why, t.Against(place, other).Why)
		}
	}
	return why
}

func untested(pair schema.Pair) bool { return pair.Ratio > 0 && pair.Interval == nil }

// leads gives "1.8× as fast as go and 3.3× as fast as node".
func (t telling) leads(ahead []int, object string) string {
	var leads []string
	for _, other := range slices.Sorted(slices.Values(t.rest)) { // Places are stored by their figures.
		if len(leads) < mostSentences && !slices.ContainsFunc(ahead, func(place int) bool { return !t.beats(place, other) }) {
			leads = append(leads, t.than(t.lead(ahead, other), object)+" "+t.Places[other].Name)
		}
	}
	return enumerate(leads)
}

func (t telling) lead(ahead []int, other int) string {
	first := t.Between(ahead[0], other)
	largest, smallest := first.Ratio, first.Ratio
	for _, place := range ahead {
		ratio := t.Between(place, other).Ratio
		largest, smallest = max(largest, ratio), min(smallest, ratio)
	}
	switch {
	case smallest == 0:
		return t.Verdict(schema.VerdictFaster)
	case len(ahead) == 1:
		return t.Brief(first.Ratio, first.Interval)
	case largest/smallest <= mostApart:
		return "about " + t.Brief(math.Sqrt(largest*smallest), first.Interval)
	}
	return "from " + t.Brief(largest, nil) + " to " + t.Brief(smallest, nil)
}

// ties says why the first two leaders are not told apart.
func (t telling) ties() []string {
	if len(t.leaders) < 2 {
		return nil
	}
	var sentences []string
	if len(t.ahead()) == len(t.leaders) && !t.allZero(t.leaders) {
		sentences = append(sentences, asSentence(t.level()))
	}
	pair, names := t.Between(t.leaders[0], t.leaders[1]), t.names(t.leaders)
	switch better := t.Verdict(schema.VerdictFaster); {
	case untested(pair):
		sentences = append(sentences, fmt.Sprintf("As measured, %s %s %s, but one process cannot show how processes differ.",
			t.says(names[0]), t.than(t.Brief(pair.Ratio, nil), t.object), names[1]))
	case pair.Wins > 0 && pair.Losses > 0:
		sentences = append(sentences, fmt.Sprintf("%s %s on %s, and %s on %d.", t.says(names[0]), Join(" ", better, t.object), Plural(pair.Wins, "benchmark"), names[1], pair.Losses))
	case pair.Wins+pair.Losses > 0 && len(t.Benchmarks) > 1:
		winner, loser := names[0], names[1]
		if pair.Wins == 0 {
			winner, loser = loser, winner
		}
		sentences = append(sentences, fmt.Sprintf("%s %s %s on %s.", t.says(winner), t.than(better, t.object), loser, Plural(pair.Wins+pair.Losses, "benchmark")))
	case t.oneOfSeveral: // These would not say whom they are about.
	case pair.Wins+pair.Losses > 0:
		sentences = append(sentences, "The ranking allows for every pair, so it is stricter than the rows.")
	case pair.Verdict == schema.VerdictUnclear && len(t.rest) == 0:
		sentences = append(sentences, "Any difference is hidden by the noise; more processes may show it.")
	}
	return sentences
}

// exceptions names benchmarks on which a leader is behind one that it leads.
func (t telling) exceptions() []string {
	var found []string
	for _, place := range t.ahead() {
		for _, other := range t.rest {
			pair := t.Between(place, other)
			if pair.Verdict != schema.VerdictFaster || pair.Losses == 0 {
				continue
			}
			where := Plural(pair.Losses, "benchmark")
			if pair.FirstLoss != "" && pair.Losses == 1 {
				where = pair.FirstLoss
			}
			found = append(found, fmt.Sprintf("%s %s %s on %s", t.says(t.Places[other].Name), t.than(t.Verdict(schema.VerdictFaster), t.object), t.Places[place].Name, where))
		}
	}
	if len(found) == 0 {
		return nil
	}
	if more := len(found) - mostSentences; more > 0 {
		found = append(found[:mostSentences], "and "+Plural(more, "more such pair"))
	}
	return []string{"The lead does not hold everywhere: " + Join("; ", found...) + "."}
}

// coverage says what was ranked, and what was not.
func (t telling) coverage() []string {
	if len(t.Places) == 0 {
		return nil
	}
	var sentences []string
	if len(t.Benchmarks) > 1 {
		sentences = append(sentences, "This is by the geometric mean over "+Plural(len(t.Benchmarks), "benchmark")+".")
		if zero := slices.DeleteFunc(slices.Clone(t.Order), func(place int) bool { return t.Places[place].Value > 0 }); len(zero) > 0 {
			sentences = append(sentences, t.says(t.names(zero)...)+" nothing on at least one, which leaves no mean: such a contender is ahead or behind only if no benchmark disagrees.")
		}
	} else if len(t.LeftOut) > 0 {
		sentences = append(sentences, "This is on "+abridge(t.Benchmarks, 1)+" alone.")
	}
	if len(t.LeftOut) > 0 {
		sentences = append(sentences, fmt.Sprintf("It leaves out %s, where some did not run or have no usable %s.", abridge(t.LeftOut, mostNamed), t.Noun))
	}
	if len(t.Unranked) > 0 {
		sentences = append(sentences, fmt.Sprintf("Not ranked, for too few benchmarks with a usable %s: %s.", t.Noun, abridge(t.Unranked, mostNamed)))
	}
	if t.Beyond > 0 {
		sentences = append(sentences, fmt.Sprintf("Only the best %d of %d contenders are ranked.", len(t.Places), len(t.Places)+t.Beyond))
	}
	return sentences
}
