package labels

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// promote makes a baseline of a benchmark that is itself a variant, such as a command
// of a hyperfine file. Among those the first is the baseline, so it moves to the front.
// A command's text holds its params, so with other params the same place stands for it.
func promote(report *schema.Report, named int) error {
	if result := report.Results[named]; result.Status != schema.StatusOK {
		return fmt.Errorf("%q has no time, so it cannot be the baseline: %s", result.Variant, result.Reason)
	}
	report.Across = schema.AcrossVariant
	t, groups, place := Of(report), map[[2]string][]int{}, 0
	for i := range report.Results {
		key := [2]string{t.Case(&report.Results[i]), report.Results[i].Runtime}
		if i == named {
			place = len(groups[key])
		}
		groups[key] = append(groups[key], i)
	}
	name := report.Results[named].Variant
	for _, group := range groups {
		at := slices.IndexFunc(group, func(i int) bool { return report.Results[i].Variant == name })
		if at < 0 {
			at = place
		}
		for ; at > 0 && at < len(group); at-- {
			a, b := &report.Results[group[at-1]], &report.Results[group[at]]
			*a, *b = *b, *a
		}
	}
	return nil
}

// ownVariants names the benchmarks that are themselves variants.
func ownVariants(report *schema.Report) []string {
	var names []string
	for _, result := range report.Results {
		if result.Variant != "" {
			names = append(names, result.Variant)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
