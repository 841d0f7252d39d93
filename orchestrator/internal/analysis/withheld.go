package analysis

import (
	"cmp"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// withheld gives the code of the warning for which a ratio gets no verdict, or "".
// A time that is known to be wrong spoils any ratio. A result that changes, or input
// that is used up, spoils it only if the other side's does not: two counters compare well.
func withheld(c, baseline *contender) string {
	if c.Summary.UpperBound || baseline.Summary.UpperBound {
		return "unsettled"
	}
	var code string
	for _, either := range []string{"wall-clock", "implausible-time"} {
		if c.noted(either) || baseline.noted(either) {
			code = cmp.Or(code, either)
		}
	}
	for _, one := range []string{"result-changed", "state-consumed"} {
		if c.noted(one) != baseline.noted(one) {
			code = cmp.Or(code, one)
		}
	}
	return code
}

func (c *contender) noted(code string) bool {
	return slices.ContainsFunc(c.Notes, func(note schema.Warning) bool { return note.Code == code })
}
