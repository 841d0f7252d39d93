package suite

import (
	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
)

// formatVersion is the newest suite format that this build reads.
const formatVersion = 1

// File is a suite as it is written. The comments on its fields, and on those of
// the types below, are what editors show from the JSON Schema.
type File struct {
	// Version of the suite format.
	Version int `yaml:"version" jsonschema:"required,enum=1"`
	// Title is the heading of the results, unless --title is given.
	Title string `yaml:"title"`
	// Baseline is the runtime that the others are compared with. The default is the first.
	Baseline yamlfile.Node `yaml:"baseline"`
	// Preset names the settings to start from, unless --preset is given.
	Preset yamlfile.Node `yaml:"preset"`
	// Settings override fields of the preset.
	Settings yamlfile.Node `yaml:"settings"`
	// Runtimes are the columns of the comparison, by name. The default is go, java, dotnet and node.
	Runtimes yamlfile.Node `yaml:"runtimes"`
	// Benchmarks are the rows of the comparison.
	Benchmarks yamlfile.Node `yaml:"benchmarks"`
	// Fixtures are input files whose content is checked before measuring.
	Fixtures yamlfile.Node `yaml:"fixtures"`
	// Monitor describes the load scripts of orchestrate monitor.
	Monitor yamlfile.Node `yaml:"monitor"`
}

// RuntimeKeys is an entry of a suite's runtimes.
type RuntimeKeys struct {
	// Adapter is the kind of runtime. The default is the runtime's own name.
	Adapter yamlfile.Node `yaml:"adapter"`
	// Path is the executable to use instead of searching for one.
	Path string `yaml:"path"`
	// Version narrows the search, as in 17 or 8.0.
	Version string `yaml:"version"`
	// Args go to the virtual machine or program.
	Args []string `yaml:"args"`
	// Env sets variables in the child. They are recorded in the report.
	Env map[string]string `yaml:"env"`
	// Secrets names inherited variables whose values are never recorded.
	Secrets []string `yaml:"secrets"`
}

// BenchmarkKeys is an entry of a suite's benchmarks, without its implementations.
type BenchmarkKeys struct {
	// Name is what the table shows and thresholds refer to.
	Name string `yaml:"name" jsonschema:"required"`
	// Group gathers benchmarks under one geometric mean.
	Group string `yaml:"group"`
	// Params are passed as arguments, in this order. Every combination is measured.
	Params yamlfile.Node `yaml:"params"`
	// Expect is the right result: one value, a list with one for each combination
	// of params, or a mapping from combinations such as "n=100".
	Expect yamlfile.Node `yaml:"expect"`
	// Check set to false leaves results uncompared, which the output then says.
	Check bool `yaml:"check"`
	// Tolerance is the relative difference allowed between float results.
	Tolerance float64 `yaml:"tolerance" jsonschema:"minimum=0,exclusiveMaximum=1"`
	// Runtimes limits the benchmark to some of the suite's runtimes.
	Runtimes yamlfile.Node `yaml:"runtimes"`
	// Threads lists how many threads call the function at once, as in [1, 2, 4].
	Threads yamlfile.Node `yaml:"threads"`
	// SharedState gives all threads what one run of setup returned. Without it each has its own.
	SharedState bool `yaml:"shared_state"`
	// Requests are what services are sent. The default is GET /.
	Requests yamlfile.Node `yaml:"requests"`
	// Connections is the most requests that a service has at once. The default is 64.
	Connections yamlfile.Node `yaml:"connections"`
	// Duration is how long each process of a service gets requests at a fixed rate.
	Duration yamlfile.Node `yaml:"duration"`
}

// FixtureKeys is an entry of a suite's fixtures.
type FixtureKeys struct {
	// Path is the file, relative to the suite.
	Path adapters.Path `yaml:"path" jsonschema:"required"`
	// SHA256 is the digest of its content, as sha256sum prints it.
	SHA256 string `yaml:"sha256" jsonschema:"required"`
}

// decodeFile looks at the version first, since a newer one may have other keys.
func decodeFile(root yamlfile.Node) (*File, error) {
	var file File
	version := root.Get("version")
	if err := version.Decode(&file.Version); err != nil {
		return nil, err
	}
	switch {
	case root.Get("format").Present() && root.Get("tool_version").Present():
		return nil, root.Errorf("this is a report, not a suite; show it with orchestrate report")
	case file.Version > formatVersion:
		return nil, version.Errorf("this suite has version %d, and this orchestrate reads only version %d; upgrade orchestrate", file.Version, formatVersion)
	case version.Present() && file.Version != formatVersion:
		return nil, version.Errorf("there is no version %d; write version: %d", file.Version, formatVersion)
	}
	return &file, root.Decode(&file)
}
