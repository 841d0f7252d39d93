// Package history follows each benchmark through many reports, and finds the steps in its time.
//
// Reports from different days are not paired, so the machine's drift does not cancel
// as it does within a run. A shift counts as a step only where two levels explain the
// times clearly better than drifting noise does. Times from another machine or runtime
// version are not comparable at all: each such setup is searched on its own, and the
// move from one to the next is a [Switch], for which no commit is blamed.
//
// A step is therefore a lead, which a bisection in paired rounds can confirm. A [Builder]
// keeps a few numbers of each report, so a long history needs little memory.
package history

import (
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// History is what many reports say together. Everything in it refers to a report by its index.
type History struct {
	// Reports are oldest first if Dated, and else in the order in which they were added.
	Reports []*Report
	Dated   bool
	// Series are in the order in which their benchmarks first appear.
	Series   []*Series
	Switches []Switch
	// Paths are the files that were read. LeftOut says of each other file in a folder why it was not.
	Paths, LeftOut []string
}

// Report is what is kept of one file, beside its times.
type Report struct {
	// Name is the file's path, from the folder in which it was found.
	Name      string
	StartedAt time.Time
	// Commit is empty if it is unknown.
	Commit         string
	Dirty, Partial bool
	Suite          string
	Settings       schema.Settings
	Machines       []schema.Machine
	Runtimes       []schema.Runtime
	Fixtures       []schema.Fixture
	// Means are the geometric means over all benchmarks.
	Means []schema.GeoMean
}

// Series is one contender over time.
type Series struct {
	Benchmark string
	Params    schema.Params
	Runtime   string
	// Points has one for each report in which the contender has a time.
	Points []Point
	Steps  []Step
	// Levels cover the points of each setup.
	Levels []Level
	// Status is that of the contender's last result, which may have given no point.
	Status schema.Status
	// Stray is the newest time over its level, if it is far off but too recent to be a step. Else it is 0.
	Stray float64

	labels schema.Labels
	// takesParams is false for another harness's benchmark, whose params are its own.
	takesParams bool
}

func (s *Series) result() *schema.Result {
	return &schema.Result{Benchmark: s.Benchmark, Params: s.Params}
}

// Title is the benchmark's name with its params.
func (s *Series) Title() string { return s.result().Title() }

// Key is that of the contender's results.
func (s *Series) Key() string { return s.result().Key() }

// Point is a contender's time in one report.
type Point struct {
	Report   int
	TimeNs   float64
	Interval *schema.Interval

	setup *Setup
	// host does not belong to the setup, since hosted runners have a new name every time.
	host *schema.Machine
}

// Level is the typical time on one setup, from one report to another.
type Level struct {
	From, To int
	TimeNs   float64
}

// Step is a lasting change of time on one setup.
type Step struct {
	// Before and After are the reports between which it most likely lies.
	Before, After int
	// Earliest and Latest enclose every place at which noise allows it to lie.
	Earliest, Latest  int
	BeforeNs, AfterNs float64
	// Also names what else changed there, such as "the settings", and may be the cause.
	Also []string

	setup *Setup
}

// Ratio is above 1 for a slowdown.
func (s Step) Ratio() float64 { return s.AfterNs / s.BeforeNs }

// Setup is what must be equal for two times to be comparable.
type Setup struct {
	// Machine has only the hardware and the system.
	Machine schema.Machine
	Version string
	// Options are the runtime's arguments and environment.
	Options string
	Suite   string
}

// Switch is the first use of a setup, by all the series that came to it in one report from one other.
type Switch struct {
	At       int
	From, To Setup
	// Runtime is empty if only the machine or the suite changed.
	Runtime string
	// Series counts them, and the rest describes their ratios of new time to old.
	Series              int
	Least, Median, Most float64
}
