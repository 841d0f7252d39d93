package gate

import (
	"errors"
	"reflect"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// Recorded gives the limits that a stored gate was held to.
func Recorded(gate *schema.Gate) *File {
	const at = flagPosition("the report's gate")
	file := &File{Strict: gate.Strict, name: gate.File, sha256: gate.SHA256, accepted: gate.Accepted, part: gate.Part}
	for _, threshold := range gate.Thresholds {
		file.thresholds = append(file.thresholds, located{threshold, at, at})
	}
	return file
}

// Join gives the limits and the rule that the shards of a run were held to, without
// decisions. It is nil if none was gated, and an error if they were gated differently.
func Join(gates []*schema.Gate) (*schema.Gate, error) {
	if !slices.ContainsFunc(gates, func(gate *schema.Gate) bool { return gate != nil }) {
		return nil, nil
	}
	var joined *schema.Gate
	var thresholds []schema.Threshold
	for _, gate := range gates {
		if gate == nil {
			return nil, errors.New("only some of the shards were gated")
		}
		// Each recorded only the sections of the file that concern its own platform.
		terms := &schema.Gate{Strict: gate.Strict, File: gate.File, SHA256: gate.SHA256, Rule: gate.Rule, Accepted: gate.Accepted}
		for _, threshold := range gate.Thresholds {
			if threshold.Platform == wildcard {
				terms.Thresholds = append(terms.Thresholds, threshold)
			} else if !slices.ContainsFunc(thresholds, func(t schema.Threshold) bool { return reflect.DeepEqual(t, threshold) }) {
				thresholds = append(thresholds, threshold)
			}
		}
		if joined == nil {
			joined = terms
		}
		if terms.File = joined.File; !reflect.DeepEqual(terms, joined) {
			return nil, errors.New("the shards were held to different limits")
		}
	}
	joined.Thresholds = append(joined.Thresholds, thresholds...)
	return joined, nil
}
