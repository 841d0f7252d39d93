package schema

import (
	"slices"
	"strconv"
	"strings"
)

// Status says whether a contender was measured.
type Status string

// The statuses of a result.
const (
	StatusOK          Status = "ok"
	StatusFailed      Status = "failed"
	StatusTimeout     Status = "timeout"
	StatusWrongResult Status = "wrong-result"
	StatusSkipped     Status = "skipped"
	// StatusUnchanged is for both sides of a benchmark that ran no changed code, and so was not measured.
	StatusUnchanged Status = "unchanged"
)

// Broken is true of a contender that was to be measured, and could not be.
func (s Status) Broken() bool { return s != StatusOK && s != StatusSkipped && s != StatusUnchanged }

// Design says how samples were arranged in time, which decides how much of the
// machine's noise cancels in a ratio.
type Design string

// The designs, strongest first.
const (
	// DesignPaired processes were alive together and took turns.
	DesignPaired Design = "paired"
	// DesignInterleaved processes ran one after another in seeded order.
	DesignInterleaved Design = "interleaved"
	// DesignImported processes ran at times that we did not control.
	DesignImported Design = "imported"
)

// Check says what a benchmark's return value was held against.
type Check string

// The kinds of check.
const (
	// CheckExpected is a comparison with the suite's expect.
	CheckExpected Check = "expected"
	// CheckAgreed is a comparison with the other contenders and processes.
	CheckAgreed Check = "agreed"
	// CheckOff means that the suite opted out.
	CheckOff Check = "off"
	// CheckNone means that there was no value to check.
	CheckNone Check = "none"
)

// Result is everything known about one contender: a benchmark, with one
// combination of params, on one runtime.
type Result struct {
	Benchmark string `json:"benchmark"`
	Params    Params `json:"params,omitempty"`
	Group     string `json:"group,omitempty"`
	Runtime   string `json:"runtime"`
	// Variant is set where the benchmark is itself one of several ways to do a job,
	// as the commands of a hyperfine file are. Across variant, such results are
	// compared if their params are equal, and a comparison's baseline is a Variant.
	Variant string `json:"variant,omitempty"`
	// Machine is an index into the report's machines.
	Machine int    `json:"machine,omitempty"`
	Status  Status `json:"status" jsonschema:"enum=ok,enum=failed,enum=timeout,enum=wrong-result,enum=skipped,enum=unchanged"`
	// Reason explains any status but ok.
	Reason string `json:"reason,omitempty"`
	// Changed says why a contender was not taken to be unchanged, where that was looked into.
	Changed string `json:"changed,omitempty"`
	// Output is what a child printed, cut to a limit.
	Output string `json:"output,omitempty"`
	Design Design `json:"design,omitempty" jsonschema:"enum=paired,enum=interleaved,enum=imported"`
	// Value is what the first call in a fresh process returned.
	Value *Value `json:"value,omitempty"`
	Check Check  `json:"check,omitempty" jsonschema:"enum=expected,enum=agreed,enum=off,enum=none"`
	Build *Build `json:"build,omitempty"`
	// Libraries are what the code was built with, beside its runtime's own, by name.
	Libraries []Library `json:"libraries,omitempty"`
	// Stop says why no more processes were started.
	Stop      Stop      `json:"stop,omitempty" jsonschema:"enum=precise,enum=budget,enum=processes,enum=decided,enum=time-limit"`
	Processes []Process `json:"processes,omitempty"`
	// Launches are taken where start-up is the compared figure.
	Launches *Launches `json:"launches,omitempty"`
	Profile  *Profile  `json:"profile,omitempty"`
	// Load is set, instead of Processes, for a script run by the stress monitor.
	Load *Load `json:"load,omitempty"`
	// Reported has an entry for each imported file whose harness gives a figure of its own.
	Reported []Reported `json:"reported,omitempty"`
	// Unmeasured gives the reason for metrics that this machine could not supply.
	Unmeasured map[Metric]string `json:"unmeasured,omitempty"`
	// Notes are warnings from measuring or importing. Unlike the rest of
	// Warnings they cannot be recomputed from samples.
	Notes []Warning `json:"notes,omitempty"`

	Summary    *Summary    `json:"summary,omitempty"`
	Comparison *Comparison `json:"comparison,omitempty"`
	// Figures hold, where known, the resident memory, the report's metric, and both figures
	// of start-up if that is one of them.
	Figures []Figure `json:"figures,omitempty"`
	// Scaling is set where the contender was measured with several thread counts.
	Scaling *Scaling `json:"scaling,omitempty"`
	// Warnings holds the notes and what the analysis found.
	Warnings []Warning `json:"warnings,omitempty"`
}

// Title is the benchmark's name with its params, such as "sieve n=5000".
func (r *Result) Title() string {
	if len(r.Params) == 0 {
		return r.Benchmark
	}
	return r.Benchmark + " " + r.Params.String()
}

// Key is equal for the results of one benchmark with the same params. They are
// compared with each other; see Variant for the only others that are.
func (r *Result) Key() string {
	return r.Benchmark + "\x00" + r.Params.key()
}

// Stop is the reason that sampling ended.
type Stop string

// The reasons that sampling ends.
const (
	// StopPrecise means that the intervals were as narrow as asked.
	StopPrecise Stop = "precise"
	// StopBudget means that the time budget was spent.
	StopBudget Stop = "budget"
	// StopProcesses means that the largest number of processes was reached.
	StopProcesses Stop = "processes"
	// StopDecided means that more processes could not have changed the gate's outcome.
	StopDecided Stop = "decided"
	// StopTimeLimit means that the whole run's time was up while this was still open.
	StopTimeLimit Stop = "time-limit"
)

// Build identifies the program that was measured.
type Build struct {
	// Digest changes whenever sources or toolchain do.
	Digest string `json:"digest"`
	// Cached is true when an earlier build was reused.
	Cached bool `json:"cached"`
}

// Library is a released package, such as a Go module, a jar, or a package from NuGet or npm.
type Library struct {
	Name string `json:"name"`
	// Version is absent where the library does not tell it.
	Version string `json:"version,omitempty"`
}

// ValueType is the type of a param or of a benchmark's return value.
type ValueType string

// The types that cross the boundary between runtimes.
const (
	TypeInt    ValueType = "int"
	TypeFloat  ValueType = "float"
	TypeString ValueType = "string"
	TypeBool   ValueType = "bool"
)

// The types that only a result has. Its text is its length, a colon and a SHA-256.
const (
	TypeBytes ValueType = "bytes"
	TypeList  ValueType = "list"
)

// Value is kept as text, so that no JSON reader rounds a 64-bit integer.
type Value struct {
	Type ValueType `json:"type" jsonschema:"enum=int,enum=float,enum=string,enum=bool,enum=bytes,enum=list"`
	Text string    `json:"text"`
}

// Param is one named argument of a benchmark.
type Param struct {
	Name string `json:"name"`
	Value
}

// Params are in the order in which the benchmark receives them.
type Params []Param

// String gives "a=1 b=2".
func (p Params) String() string {
	pairs := make([]string, len(p))
	for i, param := range p {
		pairs[i] = param.Name + "=" + param.Text
	}
	return strings.Join(pairs, " ")
}

// key ignores order and types, on which harnesses disagree.
func (p Params) key() string {
	pairs := make([]string, len(p))
	for i, param := range p {
		pairs[i] = strconv.Quote(param.Name) + strconv.Quote(param.Text)
	}
	slices.Sort(pairs)
	return strings.Join(pairs, "")
}
