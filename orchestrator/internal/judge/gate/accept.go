package gate

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/schema"
)

// Trailer is the key of the line in a commit's message that does what --accept does.
const Trailer = "Accept-Slowdown"

// Accept raises the limits on a change, for this gate alone. text is REGEX=PERCENT, and
// commit is empty unless a trailer gave it.
func (f *File) Accept(text, commit string) error {
	at := strings.LastIndex(text, "=")
	pattern := strings.TrimSpace(text[:max(at, 0)])
	if pattern == "" {
		return errors.New("write a pattern and a limit, such as ^Parse$=20%")
	}
	if _, err := regexp.Compile(pattern); err != nil {
		return err
	}
	percent, err := ParsePercent(text[at+1:])
	if err == nil {
		f.accepted = append(f.accepted, schema.Acceptance{Pattern: pattern, Percent: percent, Commit: commit})
	}
	return err
}

// acceptedFor adds what the commits of a saved run accepted, which holds whatever limits it is checked against.
func (f *File) acceptedFor(report *schema.Report) []schema.Acceptance {
	accepted := slices.Clone(f.accepted)
	if report.Gate != nil {
		for _, stored := range report.Gate.Accepted {
			if stored.Commit != "" && !slices.Contains(accepted, stored) {
				accepted = append(accepted, stored)
			}
		}
	}
	return accepted
}

// accept gives each contender the highest of the acceptances that match it.
func accept(contenders []contender, accepted []schema.Acceptance) {
	for _, acceptance := range accepted {
		pattern, err := regexp.Compile(acceptance.Pattern)
		for i := range contenders {
			c := &contenders[i]
			if err == nil && (pattern.MatchString(c.Benchmark) || pattern.MatchString(c.Title())) && (c.accepted == nil || acceptance.Percent > *c.accepted) {
				c.accepted = &acceptance.Percent
			}
		}
	}
}

// toAccept suggests a limit that the next run should meet too: a tenth above the interval.
func toAccept(gate *schema.Gate, gone []string) []string {
	titles, percents := slices.Clone(gone), map[string]float64{}
	for _, d := range gate.Decisions {
		if d.Outcome == schema.OutcomeFail && d.Unit == schema.UnitPercent {
			high := min(d.Interval.High, 2*d.Measured)
			titles, percents[d.Title()] = append(titles, d.Title()), max(percents[d.Title()], 5*math.Ceil((1.1*high+10)/5))
		}
	}
	var lines []string
	for _, title := range lists.Distinct(titles) {
		lines = append(lines, fmt.Sprintf("%s=%.0f%%", phrase.Exactly(title), percents[title]))
	}
	return lines
}
