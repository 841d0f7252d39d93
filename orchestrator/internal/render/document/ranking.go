package document

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/schema"
)

// Standing is a ranking arranged for display.
type Standing struct {
	*schema.Ranking
	Wording
	// Scope names the params or the thread count, where the contenders' own names do not tell this ranking from others.
	Scope string
	// Order has the indexes of the places by rank, the best first.
	Order []int
	pairs map[[2]int]schema.Pair
}

// Standings has one for each of the report's rankings.
func Standings(x *Index) []Standing {
	standings := make([]Standing, len(x.Rankings))
	for i := range x.Rankings {
		s := Standing{Ranking: &x.Rankings[i], Wording: x.Wording, pairs: map[[2]int]schema.Pair{}}
		for place := range s.Places {
			s.Order = append(s.Order, place)
		}
		slices.SortStableFunc(s.Order, func(a, b int) int { return s.Places[a].Rank - s.Places[b].Rank })
		for _, pair := range s.Pairs {
			s.pairs[[2]int{pair.First, pair.Second}] = pair
		}
		if len(s.Places) > 0 && len(s.Benchmarks) == 1 && s.Places[0].Name != s.Places[0].Runtime {
			s.Scope = s.Benchmarks[0]
		}
		if len(s.Places) > 0 && len(x.Rankings) > 1 {
			if threads := x.Labels.Labels(s.Places[0].Runtime).Threads; threads > 0 {
				s.Scope = Plural(threads, "thread")
			}
		}
		standings[i] = s
	}
	return standings
}

var opposites = map[schema.Verdict]schema.Verdict{
	schema.VerdictFaster: schema.VerdictSlower, schema.VerdictSlower: schema.VerdictFaster,
	schema.VerdictSame: schema.VerdictSame, schema.VerdictUnclear: schema.VerdictUnclear,
}

// Between compares one place with another, in that order.
func (s Standing) Between(place, other int) schema.Pair {
	if pair, found := s.pairs[[2]int{place, other}]; found {
		return pair
	}
	stored := s.pairs[[2]int{other, place}]
	pair := schema.Pair{First: place, Second: other, AdjustedP: stored.AdjustedP, Withheld: stored.Withheld, Verdict: opposites[stored.Verdict], Wins: stored.Losses, Losses: stored.Wins}
	if stored.Ratio > 0 {
		pair.Ratio, pair.Interval = 1/stored.Ratio, inverted(stored.Interval)
	}
	return pair
}

// inverted is the interval of one over a value. There is none if that may be zero.
func inverted(interval *schema.Interval) *schema.Interval {
	if interval == nil || interval.Low <= 0 {
		return nil
	}
	return &schema.Interval{Low: 1 / interval.High, High: 1 / interval.Low}
}

// ranked has the benchmarks on which a ranking of runtimes rests.
func (x *Index) ranked(s Standing) []*Benchmark {
	titles := map[string]bool{}
	for _, title := range s.Benchmarks {
		titles[title] = true
	}
	return Filter(x.Benchmarks, func(b *Benchmark) bool { return titles[b.Title] })
}

func (s Standing) beats(place, other int) bool {
	return s.Between(place, other).Verdict == schema.VerdictFaster
}

func (s Standing) names(places []int) []string {
	return Map(places, func(place int) string { return s.Places[place].Name })
}

// Against is Between, to be shown.
func (s Standing) Against(place, other int) Difference {
	pair := s.Between(place, other)
	d := Difference{wording: s.Wording, Ratio: pair.Ratio, Interval: pair.Interval, Verdict: pair.Verdict, Baseline: s.Places[other].Name}
	if untested(pair) {
		d.Why = oneProcess
	}
	return d.withheld(pair.Withheld)
}

// RankingTable has a row for each place of every ranking. A row's first cell is its rank.
func RankingTable(x *Index) Table {
	// The name is a label and no key, since a terminal would then blank an equal rank.
	t := NewTable("Ranking by "+x.Wording.Noun, 1, ">rank", "runtime", ">against the first", "95% interval", "same or unclear with")
	t.Labels = 1
	for _, s := range Standings(x) {
		for i, place := range s.Order {
			d := s.Against(place, s.Order[0])
			amount := d.Whole()
			amount.Below = ""
			if row := t.Add(strconv.Itoa(s.Places[place].Rank), s.Places[place].Name, amount, d.Bounds(), abridge(s.names(s.tiedWith(place)), 3)); i == 0 {
				row.Heading, row.Gap = s.Scope, true
			}
		}
	}
	return t.Pruned()
}

// mostPaired is how many places a table of any two holds. Its cells grow with their square.
const mostPaired = 12

// PairTables compare any two of each ranking, but for those of two, which say it all themselves.
func PairTables(x *Index) []Table {
	return Map(Filter(Standings(x), func(s Standing) bool { return len(s.Order) > 2 }), func(s Standing) Table {
		t, places := NewTable(Join(", with ", "Any two: each row against each column", s.Scope), 1, "runtime"), s.Order[:min(len(s.Order), mostPaired)]
		if len(places) < len(s.Order) {
			t.Title += fmt.Sprintf(" (the first %d of %d)", len(places), len(s.Order))
		}
		for _, place := range places {
			t.Columns = append(t.Columns, columns(">against "+s.Places[place].Name)...)
			t.Rows = append(t.Rows, Row{Cells: append(Cells(s.Places[place].Name), Map(places, func(other int) Cell { return s.Against(place, other).Whole() })...)})
		}
		return t
	})
}

// Ranks has an entry for each place, set against the first of its ranking, whose scope is its Group.
// It is empty if a figure of zero leaves a place without a ratio, which would be drawn as the shortest bar.
func Ranks(x *Index) (entries []Entry) {
	for _, s := range Standings(x) {
		for i, place := range s.Order {
			p, d := s.Places[place], s.Against(place, s.Order[0])
			if i == 0 {
				d.Ratio, d.Verdict = 1, schema.VerdictBaseline
			} else if d.Ratio == 0 {
				return nil
			}
			entries = append(entries, Entry{Difference: d, Title: Cell{Text: fmt.Sprintf("%d. %s", p.Rank, p.Name)}, Group: s.Scope, Runtime: p.Runtime})
		}
	}
	return entries
}

func (s Standing) tiedWith(place int) []int {
	return slices.DeleteFunc(slices.Clone(s.Order), func(other int) bool {
		return other == place || s.beats(place, other) || s.beats(other, place)
	})
}

// needsRankingTable is false where the answer has already said it all.
func (x *Index) needsRankingTable() bool {
	return len(x.Rankings) > mostSentences || slices.ContainsFunc(x.Rankings, func(r schema.Ranking) bool { return len(r.Places) > 2 })
}
