package jmh

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/limits"
	"github.com/orchestrate/orchestrate/schema"
)

// The values of Threads.MAX and Threads.HALF_MAX.
const (
	allThreads  = -1
	halfThreads = -2
)

var (
	collectorFlag   = regexp.MustCompile(`^-XX:\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC$`)
	optionVariables = []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}
	jmhOption       = regexp.MustCompile(`-Djmh\.[\w.]+`)
	// A known option is in the compiler's hints, or concerns only how JMH launches and reports.
	knownOption = regexp.MustCompile(`^-Djmh\.(blackhole|compilerhints|ignoreLock|link|shutdownTimeout|separateClasspathJAR|scorePrecision|json|tailLines)\b`)
)

// benchmark is what the annotations say of one benchmark.
type benchmark struct {
	Name string
	// Class and Method are the generated ones, the method without its mode.
	Class, Method string
	Mode          string
	Threads       int
	// GroupThreads is the sum over the methods of its @Group, and 1 without one.
	GroupThreads          int
	OpsPerCall, BatchSize int
	JVMArgs               []string
	Params                map[string][]string
	// Levels are those of its @Setup and @TearDown methods, and nil if unknown.
	Levels []string

	*listing `json:"-"`
}

func (b *benchmark) singleShot() bool { return b.Mode == "SingleShotTime" }

func (b *benchmark) hasFixture(level string) bool {
	return b.Levels == nil || slices.Contains(b.Levels, level)
}

// countable is true if the VM's counters can be read around the calls alone.
func (b *benchmark) countable() bool { return !b.singleShot() && !b.hasFixture("Invocation") }

func (b *benchmark) minorVersion() (minor int) {
	_, _ = fmt.Sscanf(b.Version, "1.%d", &minor)
	return minor
}

// threads is rounded up to whole groups, as JMH does.
func (b *benchmark) threads() int {
	threads := b.Threads
	switch threads {
	case allThreads:
		threads = limits.Cores()
	case halfThreads:
		threads = limits.Cores() / 2
	}
	group := max(b.GroupThreads, 1)
	return (max(threads, 1) + group - 1) / group * group
}

// vmArgs puts the runtime's after those of @Fork, since the last one wins. Two
// collectors would be an error instead.
func (b *benchmark) vmArgs(runtime adapters.Runtime) []string {
	theirs := slices.Clone(b.JVMArgs)
	if slices.ContainsFunc(runtime.Args, collectorFlag.MatchString) {
		theirs = slices.DeleteFunc(theirs, collectorFlag.MatchString)
	}
	return append(theirs, runtime.Args...)
}

// unknownOption finds a property of JMH's, such as an executor, that stepping would ignore.
func (b *benchmark) unknownOption(runtime adapters.Runtime) string {
	args := b.vmArgs(runtime)
	for _, variable := range optionVariables {
		args = append(args, cmp.Or(runtime.Env[variable], os.Getenv(variable)))
	}
	for _, option := range jmhOption.FindAllString(strings.Join(args, " "), -1) {
		if !knownOption.MatchString(option) {
			return option
		}
	}
	return ""
}

// notes say what makes the time something other than that of one plain call of this tree's code.
func (b *benchmark) notes() []schema.Warning {
	var facts []string
	if b.GroupThreads > 1 {
		facts = append(facts, fmt.Sprintf("the time is a mean over the %d threads of a @Group, whose methods each have their own among the metrics", b.threads()))
	} else if b.threads() > 1 {
		facts = append(facts, fmt.Sprintf("the time is that of one thread while %d run", b.threads()))
	}
	if b.singleShot() {
		facts = append(facts, "each operation is a single shot with its own set-up, timed after warm-up")
	}
	if b.BatchSize > 1 {
		facts = append(facts, fmt.Sprintf("a batch of %d calls counts as one", b.BatchSize))
	}
	if b.OpsPerCall > 1 {
		facts = append(facts, fmt.Sprintf("a call counts as %d operations", b.OpsPerCall))
	}
	var notes []schema.Warning
	if len(facts) > 0 {
		notes = append(notes, schema.Warning{
			Code:    "harness-operation",
			Message: "as its JMH annotations ask, " + strings.Join(facts, "; "),
			Advice:  "Compare it only with benchmarks that do the same.",
		})
	}
	return append(notes, b.module.Notes()...)
}
