package jmhjson

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// ownName fits a method or a field. Profilers and percentiles have a dot in their names.
var ownName = regexp.MustCompile(`^[\p{L}_$][\p{L}\p{N}_$]*$`)

// addSecondary keeps the members of a group and auxiliary counters as custom metrics.
// JMH writes both alike, so each keeps the meaning that JMH prints, in one fixed unit.
func (b *Benchmark) addSecondary(samples *schema.Samples, fork int) {
	for name, secondary := range b.Secondary {
		if !ownName.MatchString(name) || fork >= len(secondary.RawData) {
			continue
		}
		unit, factor := secondaryUnit(name, secondary.Unit)
		for _, value := range secondary.RawData[fork] {
			formats.AddReading(samples, schema.Custom(unit), factor*float64(value))
		}
	}
}

func secondaryUnit(name, unit string) (string, float64) {
	if per, ok := strings.CutPrefix(unit, "ops/"); ok && unitNs[per] > 0 {
		return name + "/s", unitNs["s"] / unitNs[per]
	}
	if time, ok := strings.CutSuffix(unit, "/op"); ok && unitNs[time] > 0 {
		return "ns/" + name, unitNs[time]
	}
	if unit == "#" {
		return name + "/iteration", 1
	}
	return name + " " + unit, 1
}

// groupNotes warns where the score may blend methods that do different work.
func (b *Benchmark) groupNotes() []schema.Warning {
	parts := slices.DeleteFunc(slices.Sorted(maps.Keys(b.Secondary)), func(name string) bool {
		return !ownName.MatchString(name) || b.Secondary[name].Unit != b.Primary.Unit
	})
	if b.Threads < 2 || len(parts) < 2 {
		return nil
	}
	return []schema.Warning{{
		Code:    "harness-operation",
		Message: "JMH also scored " + strings.Join(parts, ", ") + "; if they are the methods of a @Group, the time blends them",
		Advice:  "Read each one's own figure among the custom metrics.",
	}}
}
