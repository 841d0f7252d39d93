package shard

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// checkOneRun refuses parts that are foreign to each other or overlap.
func checkOneRun(parts []Part) error {
	shardIn, caseIn := map[int]int{}, map[string]int{}
	for i, part := range parts {
		if part.Shards == nil {
			return fmt.Errorf("%s is not a shard; merge takes the reports of run --shard I/N, and compare takes two whole runs", part.Name)
		}
		if reason := foreign(parts[0].Report, part.Report); reason != "" {
			return fmt.Errorf("%s and %s are not shards of one run: %s", parts[0].Name, part.Name, reason)
		}
		for _, held := range part.Shards.Held {
			if first, seen := shardIn[held]; seen {
				return fmt.Errorf("shard %d of %d is given twice, in %s and %s; leave one out", held, part.Shards.Count, parts[first].Name, part.Name)
			}
			shardIn[held] = i
		}
		for r := range part.Results {
			result := &part.Results[r]
			if first, seen := caseIn[result.Key()]; seen && first != i {
				return fmt.Errorf("benchmark %q is in both %s and %s; times from two runs are never pooled", result.Title(), parts[first].Name, part.Name)
			}
			caseIn[result.Key()] = i
		}
	}
	return nil
}

// foreign says why two shards do not belong together, or nothing if they do.
func foreign(a, b *schema.Report) string {
	gitA, gitB := orZero(a.Git), orZero(b.Git)
	switch {
	case a.Shards.Count != b.Shards.Count:
		return fmt.Sprintf("one run was split in %d and the other in %d", a.Shards.Count, b.Shards.Count)
	case orZero(a.Suite).Digest != orZero(b.Suite).Digest:
		return "their suites differ"
	case a.Shards.Plan != b.Shards.Plan:
		return "their plans differ; give every shard the same --filter, --runtime, --baseline and --against"
	case a.Metric != b.Metric:
		return "they compare different figures; give every shard the same --metric"
	case a.Settings != b.Settings:
		return "their settings differ (" + store.Differences(a.Settings, b.Settings) + ")"
	case gitA.Commit != gitB.Commit:
		return fmt.Sprintf("they measured the commits %q and %q", gitA.Commit, gitB.Commit)
	case gitA.Against != gitB.Against:
		return fmt.Sprintf("they were measured against the commits %q and %q", gitA.Against, gitB.Against)
	case a.ToolVersion != b.ToolVersion:
		return fmt.Sprintf("they were made by orchestrate %q and %q", a.ToolVersion, b.ToolVersion)
	}
	return ""
}

func orZero[T any](pointer *T) T {
	if pointer == nil {
		return *new(T)
	}
	return *pointer
}

// CheckComplete says what keeps parts, which Merge accepts, from being a whole run.
func CheckComplete(parts []Part) error {
	var problems []string
	held := map[int]bool{}
	for _, part := range parts {
		for _, number := range part.Shards.Held {
			held[number] = true
		}
		if part.Partial {
			problems = append(problems, part.Name+" is partial")
		}
	}
	var missing []string
	count := parts[0].Shards.Count
	for number := 1; number <= count; number++ {
		if !held[number] {
			missing = append(missing, strconv.Itoa(number))
		}
	}
	switch {
	case len(missing) == 1:
		problems = append(problems, fmt.Sprintf("shard %s of %d is missing", missing[0], count))
	case len(missing) > 1:
		problems = append(problems, fmt.Sprintf("shards %s of %d are missing", strings.Join(missing, ", "), count))
	}
	if len(problems) == 0 {
		return nil
	}
	return errors.New(strings.Join(problems, ", and "))
}
