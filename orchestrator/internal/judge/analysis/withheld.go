package analysis

import (
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// A figure that is known to be wrong spoils any ratio. A result that changes, or input
// that is used up, spoils it only if the other side's does not: two counters compare well.
var (
	spoilAny   = []string{"unsettled", "wall-clock", "implausible-time"}
	spoilAlone = []string{"result-changed", "state-consumed"}
)

// withheld gives the code of the warning for which a ratio gets no verdict, or "".
func withheld(r, baseline *reading) string {
	for _, code := range spoilAny {
		if r.suffers(code) || baseline.suffers(code) {
			return code
		}
	}
	for _, code := range spoilAlone {
		if r.suffers(code) != baseline.suffers(code) {
			return code
		}
	}
	return ""
}

// usable leaves out of one case's readings those for which a verdict would be withheld.
func usable(readings []*reading) []*reading {
	spoiling := slices.Clone(spoilAny)
	for _, code := range spoilAlone {
		if slices.ContainsFunc(readings, func(r *reading) bool { return !r.suffers(code) }) {
			spoiling = append(spoiling, code)
		}
	}
	return slices.DeleteFunc(readings, func(r *reading) bool { return !r.comparable() || slices.ContainsFunc(spoiling, r.suffers) })
}

// suffers is false of start-up, which is over before any of these faults begins.
func (r *reading) suffers(code string) bool {
	switch {
	case r.measure.AtStartup():
		return false
	case code == "unsettled":
		return r.Summary.UpperBound
	}
	return slices.ContainsFunc(r.Notes, func(note schema.Warning) bool { return note.Code == code })
}
