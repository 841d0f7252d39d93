// Package schema defines the report that orchestrate saves. It is the one Go
// package of this module that other programs may depend on.
//
// A report holds raw samples and everything derived from them. Summaries,
// comparisons, geometric means and gate decisions can all be recomputed from
// the samples. What is unknown is absent, never zero.
package schema

import "time"

const (
	// Format marks a JSON document as a report.
	Format = "orchestrate-report"
	// Version is the newest report format that this package describes.
	Version = 1
	// Edition numbers today's rules for rankings and gates. Earlier releases recorded none.
	Edition = 1
)

// Report is the whole record of one run, import or merge.
type Report struct {
	Format  string `json:"format" jsonschema:"enum=orchestrate-report"`
	Version int    `json:"version" jsonschema:"minimum=1"`
	// ToolVersion is the version of orchestrate that wrote the report.
	ToolVersion string `json:"tool_version"`
	// Edition is that of the rules by which the report was analysed.
	Edition int `json:"edition,omitempty"`
	// Title is the user's heading for the results.
	Title string `json:"title,omitempty"`
	// StartedAt and FinishedAt are in UTC.
	StartedAt  time.Time `json:"started_at,omitzero"`
	FinishedAt time.Time `json:"finished_at,omitzero"`
	// Partial marks a run that ended before it had measured its whole plan.
	Partial bool   `json:"partial,omitempty"`
	Suite   *Suite `json:"suite,omitempty"`
	Git     *Git   `json:"git,omitempty"`
	// Imported names the files that the results were read from.
	Imported []string `json:"imported,omitempty"`
	// Seed decided the order of processes and turns.
	Seed     *int64   `json:"seed,omitempty"`
	Settings Settings `json:"settings"`
	// Machines has one entry, or several after a merge.
	Machines []Machine `json:"machines,omitempty"`
	Shards   *Shards   `json:"shards,omitempty"`
	Fixtures []Fixture `json:"fixtures,omitempty"`
	// Baseline names the runtime that the others are compared with.
	Baseline string `json:"baseline,omitempty"`
	// Across says which contenders are compared. Where it is absent, it is
	// revision if any runtime has a Before, and else all.
	Across Across `json:"across,omitempty" jsonschema:"enum=runtime,enum=variant,enum=revision,enum=threads,enum=version,enum=all"`
	// Metric is the figure that outputs compare, if that is not time. A result's
	// Comparison, the geometric means and the gate are of time all the same.
	Metric   Measure   `json:"metric,omitempty"`
	Runtimes []Runtime `json:"runtimes,omitempty"`
	// Results has one entry per benchmark, params and runtime.
	Results  []Result  `json:"results,omitempty"`
	GeoMeans []GeoMean `json:"geometric_means,omitempty"`
	// MetricMeans are to Metric what GeoMeans are to time.
	MetricMeans []GeoMean `json:"metric_means,omitempty"`
	// Rankings are by Metric. Revisions are not ranked, and earlier releases ranked nothing.
	Rankings []Ranking `json:"rankings,omitempty"`
	Gate     *Gate     `json:"gate,omitempty"`
	// Sources are the benchmarks' own files: those of a built-in suite, and others on request.
	Sources  []Source  `json:"sources,omitempty"`
	Warnings []Warning `json:"warnings,omitempty"`
	// Errors lists what went wrong outside any one result.
	Errors []string `json:"errors,omitempty"`
}

// Means are the geometric means of the report's Metric.
func (r *Report) Means() []GeoMean {
	if r.Metric.IsTime() {
		return r.GeoMeans
	}
	return r.MetricMeans
}

// Suite identifies the suite that was run.
type Suite struct {
	// Name is the suite file's name, or a name such as "builtin:study".
	Name string `json:"name"`
	// Arguments are those of orchestrate run that chose the benchmarks and their params, spelled for a POSIX shell.
	Arguments *string `json:"arguments,omitempty"`
	// Digest is a SHA-256 of the suite's content.
	Digest string `json:"digest"`
}

// Git is the state of the repository that held the suite.
type Git struct {
	Commit string `json:"commit"`
	Dirty  bool   `json:"dirty,omitempty"`
	// Against is the commit that was measured beside this one.
	Against string `json:"against,omitempty"`
}

// Machine describes where samples were taken.
type Machine struct {
	Hostname string `json:"hostname,omitempty"`
	// OS and Arch use Go's names, such as linux and amd64.
	OS          string `json:"os,omitempty"`
	Arch        string `json:"arch,omitempty"`
	Kernel      string `json:"kernel,omitempty"`
	CPU         string `json:"cpu,omitempty"`
	Cores       int    `json:"cores,omitempty"`
	MemoryBytes uint64 `json:"memory_bytes,omitempty"`
}

// Runtime is one column of a comparison: an adapter with its options, and the
// labels of the contenders that it ran.
type Runtime struct {
	// Name is unique in a report, and spells the labels, as in "java/jackson@main".
	Name string `json:"name"`
	// Labels are absent from the first release's reports, where Name and Before tell them.
	Labels  Labels `json:"labels,omitzero"`
	Adapter string `json:"adapter,omitempty"`
	// Version is what the child itself reported, where it does.
	Version        string `json:"version,omitempty"`
	HarnessVersion string `json:"harness_version,omitempty"`
	// Collector and HeapLimitBytes are as the child reported them. A limit of 0 means that there is none.
	Collector      string   `json:"collector,omitempty"`
	HeapLimitBytes *float64 `json:"heap_limit_bytes,omitempty"`
	Args           []string `json:"args,omitempty"`
	// Env holds only the variables that the suite sets.
	Env map[string]string `json:"env,omitempty"`
	// Secrets names variables whose values are passed on but never recorded.
	Secrets []string `json:"secrets,omitempty"`
	// Before names the runtime that holds this one's earlier revision.
	Before string `json:"before,omitempty"`
}

// Source is the text of a file that holds benchmarks.
type Source struct {
	// Path is relative to the suite.
	Path string `json:"path"`
	Text string `json:"text"`
	// Benchmarks names those that it holds.
	Benchmarks []string `json:"benchmarks"`
}

// Fixture is an input file whose content was checked before measuring.
type Fixture struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
	Bytes  int64  `json:"bytes"`
	// Cache is the state of the file in the OS's cache when measuring began.
	Cache string `json:"cache"`
}

// Warning says what makes a number doubtful and what to do about it.
type Warning struct {
	// Code is stable, for scripts; the texts are for people.
	Code    string `json:"code"`
	Message string `json:"message"`
	Advice  string `json:"advice,omitempty"`
}
