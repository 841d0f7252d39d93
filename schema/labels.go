package schema

// Labels say what sets a contender apart from the others of its benchmark.
type Labels struct {
	// Runtime is the suite's name for the toolchain and its options.
	Runtime string `json:"runtime"`
	// Variant names one of several implementations, or one of several commands.
	Variant string `json:"variant,omitempty"`
	// Revision names earlier code, such as "main". It is absent for today's.
	Revision string `json:"revision,omitempty"`
	// Threads is how many call the benchmark at once, where that was asked for.
	Threads int `json:"threads,omitempty" jsonschema:"minimum=1"`
}

// Across says in what the two sides of a comparison differ. Their other labels are equal.
type Across string

// The ways to compare.
const (
	AcrossRuntime  Across = "runtime"
	AcrossVariant  Across = "variant"
	AcrossRevision Across = "revision"
	AcrossThreads  Across = "threads"
	// AcrossVersion is AcrossRuntime among the runtimes of one adapter.
	AcrossVersion Across = "version"
	// AcrossAll compares every contender with the baseline, whatever its labels.
	AcrossAll Across = "all"
)

// Choices lists the valid values.
func (Across) Choices() []string {
	return []string{"runtime", "variant", "revision", "threads", "version", "all"}
}
