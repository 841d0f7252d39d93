package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// field is the contenders of one ranking, and the cases that any of them ran.
type field struct {
	entrants []*entrant
	byName   map[string]*entrant
	heats    []heat
	// met is true once two ran the same case.
	met bool
}

// heat is one case of a field, with those that have a usable reading in it.
type heat struct {
	title     string
	finishers []*entrant
}

type entrant struct {
	schema.Place
	// readings are by the index of their heat.
	readings map[int]*reading
	// bounds are those that are left out of readings for being only upper bounds.
	bounds map[int]*reading
}

func rankings(meetings []meeting, table *labels.Table, settings schema.Settings) []schema.Ranking {
	if table.Across == schema.AcrossRevision {
		return nil
	}
	var all []schema.Ranking
	for _, f := range fieldsOf(meetings, table) {
		all = append(all, f.rank(settings))
	}
	return all
}

func fieldsOf(meetings []meeting, table *labels.Table) []*field {
	type fieldKey struct {
		peers   labels.Peers
		threads int
		// ofCase sets cases apart where the contenders' names hold the params, as a command's does.
		ofCase string
	}
	var fields []*field
	byKey := map[fieldKey]*field{}
	for _, m := range meetings {
		var keys []fieldKey
		rivals, readingOf := map[fieldKey][]*schema.Result{}, map[*schema.Result]*reading{}
		for _, r := range m.readings {
			readingOf[r.Result] = r
		}
		for _, result := range m.results {
			key := fieldKey{peers: table.Peers(result.Runtime), threads: table.Labels(result.Runtime).Threads}
			if table.Case(result) != result.Key() {
				key.ofCase = table.Case(result)
			}
			if result.Status == schema.StatusSkipped || result.Status == schema.StatusUnchanged || result.Load != nil {
				continue
			}
			if rivals[key] = append(rivals[key], result); len(rivals[key]) == 1 {
				keys = append(keys, key)
			}
		}
		for _, key := range keys {
			if byKey[key] == nil {
				byKey[key] = &field{byName: map[string]*entrant{}}
				fields = append(fields, byKey[key])
			}
			title := rivals[key][0].Title()
			if key.ofCase != "" {
				title = rivals[key][0].Params.String()
			}
			byKey[key].addHeat(title, rivals[key], readingOf, table)
		}
	}
	return slices.DeleteFunc(fields, func(f *field) bool { return !f.met })
}

func (f *field) addHeat(title string, results []*schema.Result, readingOf map[*schema.Result]*reading, table *labels.Table) {
	var readings []*reading
	for _, result := range results {
		name := table.Name(result)
		if f.byName[name] == nil {
			f.byName[name] = &entrant{schema.Place{Name: name, Runtime: result.Runtime, Rank: 1}, map[int]*reading{}, map[int]*reading{}}
			f.entrants = append(f.entrants, f.byName[name])
		}
		if r := readingOf[result]; r != nil && r.comparable() && r.isUpperBound() {
			f.byName[name].bounds[len(f.heats)] = r
		}
		if r := readingOf[result]; r != nil {
			readings = append(readings, r)
		}
	}
	h := heat{title: title}
	for _, r := range usable(readings) {
		if e := f.byName[table.Name(r.Result)]; e.readings[len(f.heats)] == nil {
			e.readings[len(f.heats)], h.finishers = r, append(h.finishers, e)
		}
	}
	f.heats, f.met = append(f.heats, h), f.met || len(results) > 1
}

// qualify picks who is ranked, and on which heats. One that finished less than half as
// many as the best would take too many benchmarks from the others. If the rest still share
// none, those of the fullest heat are ranked.
func (f *field) qualify() (ranked []*entrant, shared []int) {
	most := 1
	for _, e := range f.entrants {
		most = max(most, len(e.readings))
	}
	regulars := slices.DeleteFunc(slices.Clone(f.entrants), func(e *entrant) bool { return 2*len(e.readings) < most })
	fullest := slices.MaxFunc(f.heats, func(a, b heat) int { return len(a.finishers) - len(b.finishers) })
	for _, ranked := range [][]*entrant{regulars, fullest.finishers} {
		for i := 0; i < len(f.heats) && len(ranked) > 1; i++ {
			if !slices.ContainsFunc(ranked, func(e *entrant) bool { return e.readings[i] == nil }) {
				shared = append(shared, i)
			}
		}
		if len(shared) > 0 {
			return ranked, shared
		}
	}
	return nil, nil
}

func (f *field) rank(settings schema.Settings) schema.Ranking {
	var ranking schema.Ranking
	ranked, shared := f.qualify()
	for i, h := range f.heats {
		if _, found := slices.BinarySearch(shared, i); found {
			ranking.Benchmarks = append(ranking.Benchmarks, h.title)
		} else {
			ranking.LeftOut = append(ranking.LeftOut, h.title)
		}
	}
	isRanked := map[*entrant]bool{}
	for _, e := range ranked {
		e.Value, isRanked[e] = e.geometricMean(shared), true
	}
	// In single precision, values that differ only by rounding keep the report's order.
	slices.SortStableFunc(ranked, func(a, b *entrant) int {
		if yardsticks[a.readings[shared[0]].measure].moreIsBetter {
			a, b = b, a
		}
		return cmp.Compare(float32(a.Value), float32(b.Value))
	})
	for _, e := range f.entrants {
		if isRanked[e] {
			continue
		}
		if ranking.Unranked = append(ranking.Unranked, e.Name); len(ranked) > 0 && e.challenges(ranked[0], shared, settings) {
			ranking.Challengers = append(ranking.Challengers, e.Name)
		}
	}
	ranking.Beyond = max(0, len(ranked)-schema.MostRanked)
	var rows [][]*reading
	for _, e := range ranked[:len(ranked)-ranking.Beyond] {
		row := make([]*reading, len(shared))
		for i, index := range shared {
			row[i] = e.readings[index]
		}
		ranking.Places, rows = append(ranking.Places, e.Place), append(rows, row)
	}
	comparePlaces(&ranking, rows, settings)
	return ranking
}

func (e *entrant) geometricMean(heats []int) float64 {
	total := 0.0
	for _, i := range heats {
		if e.readings[i].isZero() {
			return 0
		}
		total += math.Log(e.readings[i].mean.Value)
	}
	return math.Exp(total / float64(len(heats)))
}

// challenges is true of one that never warmed up, unless even its bounds are clearly behind the leader.
func (e *entrant) challenges(leader *entrant, heats []int, settings schema.Settings) bool {
	var contrasts []Contrast
	bounded := false
	for _, i := range heats {
		if r := cmp.Or(e.readings[i], e.bounds[i]); r != nil {
			contrasts, bounded = append(contrasts, r.against(leader.readings[i])), bounded || r.isUpperBound()
		}
	}
	if !bounded {
		return false
	}
	mean := meanOf(contrasts)
	return mean.judge(pOf(mean), settings) != schema.VerdictSlower
}
