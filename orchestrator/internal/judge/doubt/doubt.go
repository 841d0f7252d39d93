// Package doubt says how much each warning weighs. Verdicts, headlines and footnotes
// all go by its one table.
package doubt

import (
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// Severity is what a warning means for the figure that it stands beside.
type Severity int

// The severities, least first.
const (
	// Background explains a figure: what it describes is already in the time and its interval.
	Background Severity = iota - 1
	// Note is shown, and is that of any warning which the table does not name.
	Note
	// UnlikeSides means that a change between two revisions may not be the code's.
	UnlikeSides
	// Shaky means that the figure is to be used with care.
	Shaky
	// Unusable means that it is not to be used.
	Unusable
)

// Spoil says when a warning takes a ratio's verdict away.
type Spoil int

const (
	// Always is for a figure that is known to be wrong.
	Always Spoil = iota + 1
	// Alone is for a fault that cancels if both sides have it: two counters compare well.
	Alone
)

// Kind describes the warnings of one code.
type Kind struct {
	Code     string
	Severity Severity
	// Brief is the reason in a few words, for a headline.
	Brief  string
	Spoils Spoil
	// Later is true of a fault of the calls after the first, which start-up does not include.
	Later bool
	// OneMeasure is true of a fault in only some figures of a service, which the analysis knows.
	OneMeasure bool
}

// The codes whose weight depends on more than the warning.
const (
	Unsettled     = "unsettled"
	ResultChanged = "result-changed"
)

// Kinds is in the order in which a reason to withhold a verdict is looked for.
var Kinds = []Kind{
	{Code: Unsettled, Severity: Unusable, Brief: "never warmed up", Spoils: Always, Later: true},
	{Code: "wall-clock", Severity: Unusable, Brief: "waiting on a timer", Spoils: Always, Later: true},
	{Code: "implausible-time", Severity: Unusable, Brief: "impossibly short", Spoils: Always},
	{Code: ResultChanged, Severity: Unusable, Brief: "the result changes between calls", Spoils: Alone, Later: true},
	{Code: "state-consumed", Severity: Unusable, Brief: "the input is used up", Spoils: Alone, Later: true},
	{Code: "request-errors", Severity: Unusable, Brief: "some requests failed", Spoils: Always, Later: true},
	{Code: "still-compiling", Severity: Unusable, Brief: "measured while the compiler was at work", Later: true},
	{Code: "near-empty-loop", Severity: Unusable, Brief: "the work may have been optimised away", Later: true},
	{Code: "left-running", Severity: Unusable, Brief: "a process was left running"},
	{Code: "stale-build", Severity: Unusable, Brief: "the build is older than its source"},

	{Code: "starved", Severity: Shaky, Brief: "the machine was busy"},
	{Code: "overloaded", Severity: Shaky, Brief: "it did not keep up with the rate", Spoils: Always, OneMeasure: true, Later: true},
	{Code: "generator-bound", Severity: Shaky, Brief: "the load generator limited its capacity", Spoils: Always, OneMeasure: true, Later: true},
	{Code: "generator-late", Severity: Shaky, Brief: "the load generator ran late", Later: true},
	{Code: "outgrew-box", Severity: Shaky, Brief: "it held more memory than it was given"},
	{Code: "drift", Severity: Shaky, Brief: "still changing while measured", Later: true},
	{Code: "few-collections", Severity: Shaky, Brief: "too few garbage collections seen", Later: true},
	{Code: "ignored-failure", Severity: Shaky, Brief: "some runs failed"},
	{Code: "forced-collection", Severity: Shaky, Brief: "collections went untimed"},
	{Code: "clock-overhead", Severity: Shaky, Brief: "reading the clock is part of the time"},
	{Code: "not-forked", Severity: Shaky, Brief: "all benchmarks shared one JVM"},
	{Code: "summary-only", Severity: Shaky, Brief: "only a summary is known", Spoils: Always},
	{Code: "trimmed-samples", Severity: Shaky, Brief: "slow samples are missing"},

	{Code: "machines-differ", Severity: UnlikeSides},
	{Code: "fixtures-differ", Severity: UnlikeSides},
	{Code: "same-build", Severity: UnlikeSides},
	{Code: "same-code", Severity: UnlikeSides},

	{Code: "bimodal", Severity: Background},
	{Code: "heavy-gc", Severity: Background},
	{Code: "level-shift", Severity: Background},
	{Code: "mean-differs", Severity: Background},
	{Code: "noisy-warmup", Severity: Background},
	{Code: "odd-process", Severity: Background},
	{Code: "unclear", Severity: Background},
}

// Of describes a code.
func Of(code string) Kind {
	if i := slices.IndexFunc(Kinds, func(kind Kind) bool { return kind.Code == code }); i >= 0 {
		return Kinds[i]
	}
	return Kind{Code: code}
}

// In describes a warning of a result. A warm-up that ran out of time spoils nothing
// unless the process was still getting faster.
func In(result *schema.Result, code string) Kind {
	if code == Unsettled && (result.Summary == nil || !result.Summary.UpperBound) {
		return Kind{Code: code, Severity: Shaky, Brief: "warm-up timed out", Later: true}
	}
	return Of(code)
}
