package suite

import (
	"cmp"
	"maps"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// Plan is a suite multiplied out: benchmark × params × runtime.
type Plan struct {
	Suite schema.Suite
	Title string
	// Metric is the figure to compare, if that is not time.
	Metric schema.Measure
	// Dir is the absolute folder of the suite file.
	Dir string
	// Builtin is true for a suite that is embedded in the binary.
	Builtin bool
	// ShowsSources asks for the text of the user's own benchmarks in the report.
	ShowsSources bool
	// Discovered is true for the benchmarks of a project that has no suite file.
	Discovered bool
	// OfFiles is true for source files that were named in place of a suite.
	OfFiles bool
	// Filter has been applied, except to the names that other harnesses have yet to list.
	Filter   Filter
	Settings schema.Settings
	Baseline string
	// Across is empty for the default of package labels.
	Across schema.Across
	// Against is the commit of an attached earlier revision.
	Against string
	// Runtimes holds those that have at least one contender, in the suite's order.
	Runtimes []*Runtime
	Cases    []Case
	// Unlisted are not measured: benchmarks that skip themselves, and entries that could not be listed for a filter.
	Unlisted []Case
	Fixtures []Fixture
	// Warnings go into the report as they are.
	Warnings []schema.Warning

	// Options and content are what the plan was made from.
	Options Options
	content []byte
}

// Outline is the report that the plan will give, without any result.
func (p *Plan) Outline() *schema.Report {
	report := &schema.Report{Title: p.Title, Metric: p.Metric, Settings: p.Settings, Baseline: p.Baseline}
	for _, r := range p.Runtimes {
		report.Runtimes = append(report.Runtimes, schema.Runtime{
			Name: r.Name, Labels: r.Labels, Adapter: r.Adapter, Args: r.Args, Env: r.Env, Secrets: r.Secrets,
		})
	}
	labels.LinkRevisions(report)
	report.Across = cmp.Or(p.Across, labels.DefaultAcross(report))
	return report
}

// Runtime is a column of the comparison: a suite's runtime, or one variant or
// revision on it, with the adapter that serves it.
type Runtime struct {
	adapters.Runtime
	Labels schema.Labels
	Via    *adapters.Adapter
	// Named is true when the user asked for this runtime, in a suite of their own
	// or by flag. A missing toolchain is then an error instead of a skip.
	Named bool

	// base names the runtime that a flag has made this one from, if it has.
	base string
}

// suiteName is what benchmarks call this runtime.
func (r *Runtime) suiteName() string { return cmp.Or(r.base, r.Name) }

// Today is the labels that this runtime has in any revision.
func (r *Runtime) Today() schema.Labels {
	today := r.Labels
	today.Revision = ""
	return today
}

// Case is a benchmark with one combination of params. Its contenders are
// measured together and compared with each other.
type Case struct {
	Benchmark string
	Group     string
	Params    schema.Params
	// Expect is nil when the contenders need only agree with each other.
	Expect *schema.Value
	Check  bool
	// Tolerance is the relative difference allowed between float results.
	Tolerance  float64
	Contenders []Contender
	// Traffic is what its contenders are sent, if they are services.
	Traffic adapters.Traffic

	inFlight    int
	threads     []int
	sharedState bool
}

// Title is the benchmark's name with its params, such as "sieve n=5000".
func (c *Case) Title() string {
	return (&schema.Result{Benchmark: c.Benchmark, Params: c.Params}).Title()
}

// Key is equal for the cases that are one.
func (c *Case) Key() string { return (&schema.Result{Benchmark: c.Benchmark, Params: c.Params}).Key() }

// Contender is a case on one runtime.
type Contender struct {
	Runtime        *Runtime
	Implementation any
	// Dir is the working directory of its children.
	Dir string
	// Build is a command to run in Dir first. It is empty if there is none.
	Build string
	// Locate reads the implementation again, and fails if one of its paths does not exist.
	// It is nil where that is already known: without Build, in the suite's own tree.
	Locate func() (implementation any, err error)
	// Source is the file that the suite names as the source, if any.
	Source string
	// Pinned is true if the suite picks one benchmark of another harness by name.
	Pinned bool
	// Err keeps it from being built and measured.
	Err error
	// FullName is what the benchmark is called in every revision, whatever namesakes it has there.
	FullName string
	// Foreseen is the failure that listing has shown. Building or launching will meet it again.
	Foreseen error
	// Skip, if set, says why it is not measured.
	Skip string
	// Env is added to the runtime's, and is not recorded. It leads to a revision's own packages.
	Env map[string]string
	// Pared is as in its Job.
	Pared bool

	sharedState bool
	class       classIn
}

// Lists says whether another harness decides which benchmarks this stands for.
func (c *Contender) Lists() bool { return c.Runtime.Via.List != nil }

// Job is what its adapter needs, for one of a plan's cases.
func (c *Contender) Job(plan *Plan, params schema.Params, toolchain adapters.Toolchain) adapters.Job {
	runtime := c.Runtime.Runtime
	if len(c.Env) > 0 {
		runtime.Env = maps.Collect(maps.All(runtime.Env))
		maps.Copy(runtime.Env, c.Env)
	}
	return adapters.Job{
		Runtime: runtime, Toolchain: toolchain, Implementation: c.Implementation,
		Params: params, Dir: c.Dir, Timeout: plan.Settings.Timeout, Pared: c.Pared,
		Threads: adapters.Threads{Count: c.Runtime.Labels.Threads, SharedState: c.sharedState},
	}
}

// Fixture is an input file pinned by its content.
type Fixture struct {
	// Name is the path as the suite gives it, and Path the absolute one.
	Name, Path string
	SHA256     string
}
