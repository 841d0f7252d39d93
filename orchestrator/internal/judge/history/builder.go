package history

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// Builder gathers reports in any order. Its zero value is ready for use.
type Builder struct {
	// Keep, if set, chooses the results to follow.
	Keep func(*schema.Result, *labels.Table) bool
	// Harnesses names the adapters whose benchmarks have params of their own.
	Harnesses []string

	added  []added
	series map[[2]string]*Series
	setups map[Setup]*Setup
}

type added struct {
	*Report
	readings []reading
}

// reading is a result, which has a point if it has a time.
type reading struct {
	series *Series
	status schema.Status
	Point
}

// Add takes the times of an analysed report. It leaves out earlier revisions, which
// were measured only to be compared with.
func (b *Builder) Add(name string, report *schema.Report) {
	if b.series == nil {
		b.series, b.setups = map[[2]string]*Series{}, map[Setup]*Setup{}
	}
	a := added{Report: describe(name, report)}
	table, runtimes := labels.Of(report), map[string]schema.Runtime{}
	for _, runtime := range report.Runtimes {
		runtimes[runtime.Name] = runtime
	}
	for i := range report.Results {
		result := &report.Results[i]
		if result.Load != nil || table.IsEarlier(result.Runtime) || b.Keep != nil && !b.Keep(result, table) {
			continue
		}
		r := reading{series: b.seriesOf(result), status: result.Status}
		r.series.labels, r.series.takesParams = table.Labels(result.Runtime), !slices.Contains(b.Harnesses, runtimes[result.Runtime].Adapter)
		if s := result.Summary; result.Status == schema.StatusOK && s != nil && s.TimeNs > 0 {
			r.TimeNs, r.Interval, r.host = s.TimeNs, s.TimeInterval, new(schema.Machine)
			if result.Machine < len(a.Machines) {
				r.host = &a.Machines[result.Machine]
			}
			r.setup = b.setupOf(*r.host, runtimes[result.Runtime], a.Suite)
		}
		a.readings = append(a.readings, r)
	}
	b.added = append(b.added, a)
}

func describe(name string, report *schema.Report) *Report {
	r := &Report{
		Name: name, StartedAt: cmp.Or(report.StartedAt, dateIn(name)), Partial: report.Partial,
		Settings: report.Settings, Machines: report.Machines, Runtimes: report.Runtimes, Fixtures: report.Fixtures,
		Means: slices.DeleteFunc(slices.Clone(report.GeoMeans), func(mean schema.GeoMean) bool { return mean.Group != "" }),
	}
	if report.Git != nil {
		r.Commit, r.Dirty = report.Git.Commit, report.Git.Dirty
	}
	if report.Suite != nil {
		r.Suite = report.Suite.Name
	}
	return r
}

var date = regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:[-_T ]?(\d\d)[-_.:]?(\d\d)[-_.:]?(\d\d))?(?:\D|$)`)

// dateIn serves for other harnesses' files. A file's own time would not: a copy or a checkout resets it.
func dateIn(name string) time.Time {
	// A folder's date must not stand for files that have their own.
	for _, part := range slices.Backward(strings.Split(filepath.ToSlash(name), "/")) {
		match := date.FindStringSubmatch(part)
		if match == nil {
			continue
		}
		const layout = "20060102150405"
		for _, digits := range []string{strings.Join(match[1:], ""), strings.Join(match[1:4], "")} {
			if at, err := time.Parse(layout[:len(digits)], digits); err == nil {
				return at
			}
		}
	}
	return time.Time{}
}

func (b *Builder) seriesOf(result *schema.Result) *Series {
	key := [2]string{result.Key(), result.Runtime}
	if b.series[key] == nil {
		b.series[key] = &Series{Benchmark: result.Benchmark, Params: result.Params, Runtime: result.Runtime}
	}
	return b.series[key]
}

// setupOf gives equal setups one address.
func (b *Builder) setupOf(machine schema.Machine, runtime schema.Runtime, suite string) *Setup {
	options := slices.Clone(runtime.Args)
	for _, name := range slices.Sorted(maps.Keys(runtime.Env)) {
		options = append(options, name+"="+runtime.Env[name])
	}
	setup := Setup{
		Machine: schema.Machine{OS: machine.OS, Arch: machine.Arch, CPU: machine.CPU, Cores: machine.Cores},
		Version: runtime.Version, Options: strings.Join(options, " "), Suite: suite,
	}
	if b.setups[setup] == nil {
		b.setups[setup] = new(setup)
	}
	return b.setups[setup]
}

// Build puts the reports in order and finds the steps. The builder is of no use afterwards.
func (b *Builder) Build() *History {
	h := &History{Dated: !slices.ContainsFunc(b.added, func(a added) bool { return a.StartedAt.IsZero() })}
	if h.Dated {
		slices.SortStableFunc(b.added, func(x, y added) int { return x.StartedAt.Compare(y.StartedAt) })
	}
	for i, a := range b.added {
		h.Reports = append(h.Reports, a.Report)
		for _, r := range a.readings {
			s := r.series
			if s.Status = r.status; r.setup == nil {
				continue
			}
			if len(s.Points) == 0 {
				h.Series = append(h.Series, s)
			}
			r.Report = i
			s.Points = append(s.Points, r.Point)
		}
	}
	h.Series = byBenchmark(h.Series)
	for _, s := range h.Series {
		h.findSteps(s)
	}
	h.findSwitches()
	return h
}

// byBenchmark moves a runtime that was added later up to the others of its benchmark.
func byBenchmark(series []*Series) []*Series {
	first, rank := map[string]int{}, map[*Series]int{}
	for i, s := range series {
		first[s.Key()] = cmp.Or(first[s.Key()], i+1)
		rank[s] = first[s.Key()]
	}
	slices.SortStableFunc(series, func(a, b *Series) int { return cmp.Compare(rank[a], rank[b]) })
	return series
}
