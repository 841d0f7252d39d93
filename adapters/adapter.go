// Package adapters says what an adapter is: the code that finds one kind of
// toolchain, builds a benchmark with it and launches the result. Adapters
// compute no statistic. The packages in this folder are not an API.
package adapters

import (
	"context"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// Adapter describes one kind of runtime.
type Adapter struct {
	// Name is the value of a runtime's adapter key, such as "dotnet".
	Name string
	// Key is where a benchmark holds its implementation, such as "csharp".
	Key string
	// NewImplementation returns a pointer to the struct that the value of Key is
	// decoded into. Its yaml tags name the keys, `jsonschema:"required"` marks
	// those that must be there, and a method Validate() error may check the rest.
	NewImplementation func() any
	// Influences lists patterns, as for path.Match, of environment variables
	// that change this runtime's speed.
	Influences []string
	// Files, if set, says which source files go to this adapter when no runtime is named.
	// Of several adapters that take an extension, the first in the catalog gets it.
	Files *Files
	// Project and BenchmarkFiles, if set, serve the comparison of revisions.
	Project        *Project
	BenchmarkFiles *BenchmarkFiles

	// Find locates the toolchain. It returns a *MissingError if there is none.
	Find func(ctx context.Context, runtime Runtime) (Toolchain, error)
	// List, if set, names the benchmarks that an implementation stands for. It
	// returns nil when the implementation already names exactly one. It is called for
	// several jobs at once, and Build then gets what it returned, in the same process.
	List func(ctx context.Context, job Job) ([]Listed, error)
	// Programs, if set, builds what List would have to run, and gives each with its Build and Sources alone.
	Programs func(ctx context.Context, job Job) []Program
	// Discover, if set, finds the benchmarks that a project already has, in a folder
	// and those below it. It builds nothing and writes nothing.
	Discover func(ctx context.Context, dir string) ([]Found, error)
	// Build compiles one contender, or reuses an earlier build.
	Build func(ctx context.Context, job Job) (Program, error)
}

// Path is a file or folder named in a suite. Once the suite is read it is
// absolute and known to exist.
type Path string

// SetPath tells the suite's reader that this is a path, which it resolves and checks.
func (p *Path) SetPath(absolute string) { *p = Path(absolute) }

// Function holds the keys that every plain-function implementation has.
type Function struct {
	// Source is the file that defines the function.
	Source Path `yaml:"source"`
	// Function is the exported or public static function to time.
	Function string `yaml:"function" jsonschema:"required"`
	// Setup takes the params and returns the state that Function receives. It is not timed.
	Setup string `yaml:"setup"`
	// Reset receives what Function does, before each call. It is not timed.
	Reset string `yaml:"reset"`
}

// Runtime is an entry in a suite's runtimes.
type Runtime struct {
	Name    string
	Adapter string
	// Path is the executable to use. Empty means to search for one.
	Path string
	// Version narrows the search, as in "17" or "8.0".
	Version string
	// Args go to the virtual machine or program, and Env into its environment.
	Args []string
	Env  map[string]string
	// Secrets names inherited variables whose values must never be recorded.
	Secrets []string
}

// Toolchain is an installed compiler or virtual machine.
type Toolchain struct {
	// Path is the absolute path of its main executable.
	Path    string
	Version string
	// Origin says where it was found, such as "PATH" or "JAVA_HOME".
	Origin string
}

// MissingError reports a toolchain that is not installed.
type MissingError struct {
	// What is missing, such as "JDK 25", and the Remedy that installs it.
	What, Remedy string
}

func (e *MissingError) Error() string { return e.What + " was not found; " + e.Remedy }

// Job is everything needed to build and launch one contender.
type Job struct {
	Runtime   Runtime
	Toolchain Toolchain
	// Implementation is what NewImplementation returned, filled in from the suite.
	Implementation any
	Params         schema.Params
	Threads        Threads
	Traffic        Traffic
	// Dir is the suite's folder and the children's working directory.
	Dir string
	// Timeout bounds each request to a child.
	Timeout time.Duration
	// Wanted, if set, lets List spare the building or probing of what the user's filter
	// cannot select. It takes a name as List would give it. With open set, the name may yet
	// go on, with a sub-benchmark or params. List need not ask, and may return nothing.
	Wanted func(name string, open bool) bool
	// Identical has the digests of the Programs that will not be measured. List need not run them.
	Identical []string
	// Pared asks for a build with only what BenchmarkFiles lends, since another revision has no more.
	Pared bool
	// Untimed lets Build put off finding how to time a program, which may turn out to be unchanged.
	Untimed bool
	// Progress, if set, is told the steps of a long build.
	Progress func(step string)
}

// Threads says how a function is called from several threads at once.
type Threads struct {
	// Count is 0 for the plain loop on one thread.
	Count int
	// SharedState gives all threads what one run of setup returned. Without it each has a run of its own.
	SharedState bool
	// InFlight, in place of Count, is how many calls are kept under way on the runtime's own event loop or pool.
	InFlight int
}

// Tell shows the user a step, if anyone listens.
func (j *Job) Tell(step string) {
	if j.Progress != nil {
		j.Progress(step)
	}
}

// Found is an implementation that stands for some of a project's own benchmarks.
type Found struct {
	// Name says where they are, such as a module or a file. It goes before the name of a
	// benchmark that has a namesake elsewhere in the project.
	Name string
	// Keys are the implementation as a suite in the searched folder would give it.
	Keys map[string]any
}

// Listed is a benchmark found in another harness's suite.
type Listed struct {
	// Name is empty to keep the name that the suite gives.
	Name   string
	Params schema.Params
	// Implementation selects this benchmark alone.
	Implementation any
	// FullName, if set, has its package too, and so is the same whatever namesakes it has.
	FullName string
	// Err is set if it is already known not to run. ErrSkipped leaves it out of a plan.
	Err error
}
