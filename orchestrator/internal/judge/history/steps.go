package history

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// strayDeviations is how far from its level the newest time must lie to be pointed out,
	// strayShare how far at least, and strayAfter how many times it takes to know their noise.
	strayDeviations = 5
	strayShare      = 0.02
	strayAfter      = 8
)

// bySetup parts a series into the points that are comparable, in the order of each setup's first use.
func (s *Series) bySetup() [][]Point {
	var parts [][]Point
	index := map[*Setup]int{}
	for _, p := range s.Points {
		if _, seen := index[p.setup]; !seen {
			index[p.setup], parts = len(parts), append(parts, nil)
		}
		parts[index[p.setup]] = append(parts[index[p.setup]], p)
	}
	return parts
}

func (h *History) findSteps(s *Series) {
	var found []Step
	for _, points := range s.bySetup() {
		logs := make([]float64, len(points))
		for i, p := range points {
			logs[i] = math.Log(p.TimeNs)
		}
		f := fitLevels(logs)
		for i := range f.steps() + 1 {
			s.Levels = append(s.Levels, Level{points[f.bounds[i]].Report, points[f.bounds[i+1]-1].Report, math.Exp(f.level(i))})
		}
		for step := 1; step <= f.steps(); step++ {
			at := f.bounds[step]
			first, last := f.places(step)
			found = append(found, Step{
				Before: points[at-1].Report, After: points[at].Report, Earliest: points[first-1].Report, Latest: points[last].Report,
				BeforeNs: math.Exp(f.level(step - 1)), AfterNs: math.Exp(f.level(step)),
				Also: h.alsoChanged(s.Runtime, points[at-leastRun:at+leastRun]), setup: points[at].setup,
			})
		}
		if last := len(points) - 1; len(points) >= strayAfter && points[last].Report == s.Points[len(s.Points)-1].Report {
			if off := logs[last] - f.level(f.steps()); math.Abs(off) > max(strayDeviations*math.Sqrt(f.noise().variance()), strayShare) {
				s.Stray = math.Exp(off)
			}
		}
	}
	s.Steps = distinct(found)
}

// distinct joins the sightings of one step on setups that take turns, as hosted runners
// do. Each narrows down its place.
func distinct(sightings []Step) []Step {
	slices.SortStableFunc(sightings, func(a, b Step) int { return cmp.Compare(a.After-a.Before, b.After-b.Before) })
	var steps []Step
	for _, next := range sightings {
		i := slices.IndexFunc(steps, func(s Step) bool {
			return s.Ratio() > 1 == (next.Ratio() > 1) && (s.mayLieAt(next) || next.mayLieAt(s))
		})
		if i < 0 {
			steps = append(steps, next)
		} else if s := &steps[i]; max(s.Before, next.Before) < min(s.After, next.After) {
			s.Before, s.After = max(s.Before, next.Before), min(s.After, next.After)
			s.Earliest, s.Latest = max(s.Earliest, next.Earliest), min(s.Latest, next.Latest)
		} else {
			s.Earliest, s.Latest = min(s.Earliest, next.Earliest), max(s.Latest, next.Latest)
		}
	}
	slices.SortFunc(steps, func(a, b Step) int { return cmp.Compare(a.After, b.After) })
	return steps
}

// mayLieAt is false for two steps of one setup, however close: they are not one seen twice.
func (s Step) mayLieAt(other Step) bool {
	return s.setup != other.setup && s.Earliest < other.After && other.Before < s.Latest
}

// alsoChanged looks at the points around a step for what was one thing in all of
// the first half and another in all of the second.
func (h *History) alsoChanged(runtime string, around []Point) []string {
	aspects := []struct {
		name  string
		equal func(a, b Point) bool
	}{
		{"the machine's name", func(a, b Point) bool { return a.host.Hostname == b.host.Hostname }},
		{"the machine's kernel", func(a, b Point) bool { return a.host.Kernel == b.host.Kernel }},
		{"the settings", func(a, b Point) bool { return h.Reports[a.Report].Settings == h.Reports[b.Report].Settings }},
		{"the fixtures", func(a, b Point) bool {
			return slices.EqualFunc(h.Reports[a.Report].Fixtures, h.Reports[b.Report].Fixtures, func(x, y schema.Fixture) bool { return x.SHA256 == y.SHA256 })
		}},
		{"the harness's version", func(a, b Point) bool {
			return h.Reports[a.Report].harnessOf(runtime) == h.Reports[b.Report].harnessOf(runtime)
		}},
	}
	var changed []string
	for _, aspect := range aspects {
		only := true
		for i := 1; i < len(around); i++ {
			only = only && aspect.equal(around[i-1], around[i]) == (i != len(around)/2)
		}
		if only {
			changed = append(changed, aspect.name)
		}
	}
	return changed
}

func (r *Report) harnessOf(name string) string {
	for _, runtime := range r.Runtimes {
		if runtime.Name == name {
			return runtime.HarnessVersion
		}
	}
	return ""
}

// Found is a step with its series.
type Found struct {
	Series *Series
	Step
}

// Steps lists them all, series by series.
func (h *History) Steps() []Found {
	var found []Found
	for _, s := range h.Series {
		for _, step := range s.Steps {
			found = append(found, Found{s, step})
		}
	}
	return found
}
