package shard

import (
	"fmt"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// reconcileVersions gives each runtime the versions that the shards saw, and
// warns where there is more than one.
func reconcileVersions(merged *schema.Report, parts []Part) []schema.Warning {
	var warnings []schema.Warning
	for i := range merged.Runtimes {
		runtime := &merged.Runtimes[i]
		var versions, harnessVersions, sightings []string
		for _, part := range parts {
			for _, seen := range part.Runtimes {
				if seen.Name != runtime.Name || seen.Version == "" {
					continue
				}
				lists.Include(&versions, seen.Version)
				lists.Include(&harnessVersions, seen.HarnessVersion)
				sightings = append(sightings, fmt.Sprintf("%s in %v", strings.TrimSpace(seen.Version+" "+seen.HarnessVersion), part.Shards))
			}
		}
		runtime.Version, runtime.HarnessVersion = strings.Join(versions, " or "), strings.Join(harnessVersions, " or ")
		if len(versions) > 1 || len(harnessVersions) > 1 {
			warnings = append(warnings, schema.Warning{
				Code:    "versions-differ",
				Message: fmt.Sprintf("%s was %s, so its geometric mean mixes versions", runtime.Name, strings.Join(sightings, "; ")),
				Advice:  "each row can be used, but not that mean. Install the same version on every machine",
			})
		}
	}
	return warnings
}

func unlikeMachines(merged *schema.Report) []schema.Warning {
	var kinds []string
	for _, machine := range merged.Machines {
		lists.Include(&kinds, fmt.Sprintf("%s/%s, %s, %d cores", machine.OS, machine.Arch, machine.CPU, machine.Cores))
	}
	if len(kinds) < 2 {
		return nil
	}
	return []schema.Warning{{
		Code:    "machines-differ",
		Message: "the shards ran on unlike machines (" + strings.Join(kinds, "; ") + ")",
		Advice:  "each ratio can be used for the machine that measured it. Compare times only within a benchmark, or run every shard on one kind of machine",
	}}
}

// unlikeBaselines finds the shards that fell back to another baseline, as one does
// whose machine lacks a toolchain.
func unlikeBaselines(merged *schema.Report, parts []Part) []schema.Warning {
	var warnings []schema.Warning
	for _, part := range parts {
		if len(part.Results) > 0 && part.Baseline != merged.Baseline {
			warnings = append(warnings, schema.Warning{
				Code:    "baselines-differ",
				Message: fmt.Sprintf("%v had the baseline %s, but the merged report has %s, so ratios may be missing or differ from the shard's own", part.Shards, part.Baseline, merged.Baseline),
				Advice:  "the times can be used. Install the same runtimes on every machine, or pass --baseline with one that all of them have",
			})
		}
	}
	return warnings
}
