package validate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// league is what one ranking is made from.
type league struct {
	entered []schema.Place
	// played counts, for each name that entered, the matches in which it has a sound series.
	played  map[string]int
	matches []*match
	rivalry bool
}

// match is one case of a league.
type match struct {
	title string
	names []string
	sound map[string]*series
}

func rankAll(report *schema.Report, all []*series) []schema.Ranking {
	groups := groupsOf(report)
	if groups.across == schema.AcrossRevision {
		return nil
	}
	var leagues []*league
	byKey := map[string]*league{}
	for number, results := range casesOf(report, all) {
		matches, measured := map[*league]*match{}, map[*league][]*series{}
		leagueOf := map[*schema.Result]*league{}
		for _, result := range results.results {
			if result.Status == schema.StatusSkipped || result.Status == schema.StatusUnchanged || result.Load != nil {
				continue
			}
			key, title := fmt.Sprint(groups.of[result.Runtime], groups.labels[result.Runtime].Threads), result.Title()
			if isVariant(result, report) {
				key, title = fmt.Sprint(key, "/", number), result.Params.String()
			}
			if byKey[key] == nil {
				byKey[key] = &league{played: map[string]int{}}
				leagues = append(leagues, byKey[key])
			}
			l := byKey[key]
			if leagueOf[result], l.rivalry = l, l.rivalry || matches[l] != nil; matches[l] == nil {
				matches[l] = &match{title: title, sound: map[string]*series{}}
				l.matches = append(l.matches, matches[l])
			}
			l.enter(nameOf(result, report), result.Runtime)
		}
		for _, s := range results.measured {
			measured[leagueOf[s.Result]] = append(measured[leagueOf[s.Result]], s)
		}
		for l, m := range matches {
			l.admit(m, measured[l], report)
		}
	}
	var rankings []schema.Ranking
	for _, l := range leagues {
		if l.rivalry {
			rankings = append(rankings, l.rank(report.Settings))
		}
	}
	return rankings
}

func (l *league) enter(name, runtime string) {
	if _, known := l.played[name]; !known {
		l.played[name], l.entered = 0, append(l.entered, schema.Place{Name: name, Runtime: runtime, Rank: 1})
	}
}

func (l *league) admit(m *match, measured []*series, report *schema.Report) {
	sufferers := map[string]int{}
	for _, s := range measured {
		for _, code := range doubtCodes {
			if s.doubts[code] {
				sufferers[code]++
			}
		}
	}
	for _, s := range measured {
		name := nameOf(s.Result, report)
		sound := s.dividable() && m.sound[name] == nil
		for i, code := range doubtCodes {
			sound = sound && (!s.doubts[code] || i >= doubtsOfBoth && sufferers[code] == len(measured))
		}
		if sound {
			m.sound[name], m.names = s, append(m.names, name)
			l.played[name]++
		}
	}
}

// qualified are those with half of the most matches, or else those of the first largest match.
func (l *league) qualified() []string {
	var most int
	var regulars, largest []string
	for _, played := range l.played {
		most = max(most, played)
	}
	for _, place := range l.entered {
		if played := l.played[place.Name]; played > 0 && played >= most-played {
			regulars = append(regulars, place.Name)
		}
	}
	for _, m := range l.matches {
		if len(regulars) > 1 && m.holds(regulars) {
			return regulars
		}
		if len(m.names) > max(1, len(largest)) {
			largest = m.names
		}
	}
	return largest
}

func (m *match) holds(names []string) bool {
	for _, name := range names {
		if m.sound[name] == nil {
			return false
		}
	}
	return len(names) > 0
}

func (l *league) rank(settings schema.Settings) schema.Ranking {
	var ranking schema.Ranking
	var shared []*match
	names := l.qualified()
	for _, m := range l.matches {
		if m.holds(names) {
			shared, ranking.Benchmarks = append(shared, m), append(ranking.Benchmarks, m.title)
		} else {
			ranking.LeftOut = append(ranking.LeftOut, m.title)
		}
	}
	order := map[string]int{}
	for i, name := range names {
		order[name] = i
	}
	for _, place := range l.entered {
		if _, ranked := order[place.Name]; !ranked {
			ranking.Unranked = append(ranking.Unranked, place.Name)
			continue
		}
		place.Value = 1
		for _, m := range shared {
			if s := m.sound[place.Name]; s.nothing() {
				place.Value = 0
			} else {
				place.Value *= math.Pow(s.mean.value, 1/float64(len(shared)))
			}
		}
		ranking.Places = append(ranking.Places, place)
	}
	slices.SortFunc(ranking.Places, func(a, b schema.Place) int {
		return cmp.Or(cmp.Compare(float32(a.Value), float32(b.Value)), order[a.Name]-order[b.Name])
	})
	if len(ranking.Places) > schema.MostRanked {
		ranking.Places, ranking.Beyond = ranking.Places[:schema.MostRanked], len(ranking.Places)-schema.MostRanked
	}
	pairUp(&ranking, shared, settings)
	return ranking
}
