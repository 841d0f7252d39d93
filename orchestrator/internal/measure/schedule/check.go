package schedule

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/proc/secret"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

// shownRunes is how much of a long string an error shows.
const shownRunes = 60

// checkFirstResults holds each contender's result against expect or, without it,
// against the others. A majority is taken to be right; without one, nobody is.
func (mc *measuredCase) checkFirstResults() {
	var witnesses []*contender
	for _, c := range mc.activeContenders() {
		switch {
		case !mc.Check:
			c.Check = schema.CheckOff
		case c.program.ChecksItself && c.Value == nil && mc.Expect == nil:
			c.Check = schema.CheckExpected
		case c.program.InLoop() || c.program.NoResult || (c.program.WholeCommand && c.Value == nil && mc.Expect == nil):
			c.Check = schema.CheckNone
		case mc.Expect == nil:
			witnesses = append(witnesses, c)
		default:
			c.Check = schema.CheckExpected
			// A result that holds an inherited value comes with that hidden.
			hidden := &schema.Value{Type: mc.Expect.Type, Text: secret.Of(c.job.Runtime).Hide(mc.Expect.Text)}
			if !analysis.Agree(c.Value, mc.Expect, mc.Tolerance) && !analysis.Agree(c.Value, hidden, mc.Tolerance) {
				c.reject("returned %s, but the suite expects %s", show(c.Value, mc.Expect), show(mc.Expect, c.Value))
			}
		}
	}
	// Beside a list, no value is most likely a collection of another type.
	excused := !slices.ContainsFunc(witnesses, func(c *contender) bool {
		return c.Value != nil && c.Value.Type != schema.TypeList && c.Value.Type != schema.TypeBytes
	})
	witnesses = slices.DeleteFunc(witnesses, func(c *contender) bool {
		c.Check = schema.CheckNone
		return excused && c.Value == nil
	})
	for _, c := range witnesses {
		mc.checkAgreement(c, witnesses)
	}
}

// checkAgreement counts returning nothing as a result: beside a function that
// returns a value, it is most often a forgotten return.
func (mc *measuredCase) checkAgreement(c *contender, witnesses []*contender) {
	var dissent []string
	var rival *schema.Value
	for _, other := range witnesses {
		if !analysis.Agree(c.Value, other.Value, mc.Tolerance) {
			dissent, rival = append(dissent, other.Runtime+" returned "+show(other.Value, c.Value)), other.Value
		}
	}
	c.Check = schema.CheckAgreed
	switch {
	case 2*len(dissent) >= len(witnesses):
		c.reject("returned %s, but %s", show(c.Value, rival), strings.Join(dissent, ", "))
	case !analysis.ProvesWork(c.Value):
		c.Check = schema.CheckNone
	}
}

// checkRepeat holds a later process's result against the first one's.
func (mc *measuredCase) checkRepeat(c *contender, value *schema.Value) {
	if mc.Check && !analysis.Agree(c.Value, value, mc.Tolerance) {
		c.reject("returned %s in one process and %s in another; seed what is random, or set check: false", show(c.Value, value), show(value, c.Value))
	}
}

func (c *contender) reject(format string, args ...any) {
	c.Status, c.Reason = schema.StatusWrongResult, fmt.Sprintf(format, args...)
}

// show cuts a long string down to the place where it parts from the other value.
func show(value, other *schema.Value) string {
	if value == nil {
		return "nothing that can be compared"
	}
	switch length, digest, _ := strings.Cut(value.Text, ":"); {
	case value.Type == schema.TypeBytes:
		return fmt.Sprintf("%s bytes (SHA-256 %.12s…)", length, digest)
	case value.Type == schema.TypeList:
		return fmt.Sprintf("a list of %s (digest %.12s…)", length, digest)
	case value.Type != schema.TypeString:
		return value.Text
	}
	runes, start := []rune(value.Text), 0
	if len(runes) <= shownRunes {
		return strconv.Quote(value.Text)
	}
	if other != nil {
		for otherRunes := []rune(other.Text); start < min(len(runes), len(otherRunes)) && runes[start] == otherRunes[start]; {
			start++
		}
	}
	start = max(0, start-shownRunes/2)
	end := min(len(runes), start+shownRunes)
	return fmt.Sprintf("%q (characters %d to %d of %d)", string(runes[start:end]), start+1, end, len(runes))
}
