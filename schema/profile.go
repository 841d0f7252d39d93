package schema

// Profile says where a contender's time and allocations go. It comes from extra, warm
// processes, whose own times are reported nowhere. It holds only shares: times per
// operation are those shares of what was measured without a profiler.
type Profile struct {
	Functions []Function `json:"functions"`
	// CPU counts samples. Allocations weighs them by bytes, and is absent without such a profiler.
	CPU         CallTree          `json:"cpu"`
	Allocations *CallTree         `json:"allocations,omitempty"`
	Processes   []ProfiledProcess `json:"processes"`
	// SeesCollector is false if no sample is taken while the collector stops the program.
	SeesCollector bool `json:"sees_collector,omitempty"`
	// Caveat says how the profiler is known to mislead.
	Caveat string `json:"caveat,omitempty"`
}

// Function is a frame of a profile. Its Name, Where and Origin are the same in every revision.
type Function struct {
	Name string `json:"name"`
	// Where is its package, module or file.
	Where  string `json:"where,omitempty"`
	Origin Origin `json:"origin" jsonschema:"enum=own,enum=library,enum=collector"`
	// File and Line say where a function of the user's own begins, if its profiler tells. File is relative to its project.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Background marks the outermost frame of work that the runtime does on threads of its own.
	Background bool `json:"background,omitempty"`
}

// The names of frames that stand for no one function, in every runtime's profiles.
const (
	CollectorName = "(collector)"
	WaitingName   = "(waiting)"
	StarvedName   = "(waiting for a CPU)"
)

// Origin says whose code a function is.
type Origin string

// The origins.
const (
	OriginOwn Origin = "own"
	// OriginLibrary includes the runtime's own libraries.
	OriginLibrary   Origin = "library"
	OriginCollector Origin = "collector"
)

// CallTree is a table of calls, stored by column. A caller comes before those that it calls.
type CallTree struct {
	// Parent is the index of the caller, or -1.
	Parent []int `json:"parent,omitempty"`
	// Function is an index into the profile's functions.
	Function []int `json:"function,omitempty"`
	// Weights has a column for each process: what was sampled in the call itself, without its callees.
	Weights [][]float64 `json:"weights,omitempty"`
}

// ProfiledProcess describes the span in which a process's CPU profile was taken.
type ProfiledProcess struct {
	ElapsedNs float64 `json:"elapsed_ns"`
	// StarvedNs is the part of that in which it waited for a CPU, where that is known and not zero.
	StarvedNs float64 `json:"starved_ns,omitempty"`
	// KernelShare is the part of the process's CPU time that was spent in the kernel.
	KernelShare *float64 `json:"kernel_share,omitempty"`
	// CompileNs is the time that the runtime's compiler took, and Compiled the rise in its reading
	// of that name. Much of both is the profiler's doing, so they only price a compilation.
	CompileNs *float64 `json:"compile_ns,omitempty"`
	Compiled  float64  `json:"compiled,omitempty"`
	// NativeSamples counts the samples of a thread that may have been waiting.
	NativeSamples float64 `json:"native_samples,omitempty"`
}
