package store

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// These bounds lie far outside any measurement, and keep sums and squares finite.
const (
	maxAmount = 1e24
	minOps    = 1e-12
	maxWeight = 1e12
	maxIndex  = 1 << 24
)

var statuses = []schema.Status{schema.StatusOK, schema.StatusFailed, schema.StatusTimeout, schema.StatusWrongResult, schema.StatusSkipped, schema.StatusUnchanged}

// checkReport refuses what later stages could not index or compute with.
func checkReport(report *schema.Report) error {
	if method := report.Settings.Outliers; method != "" && !slices.Contains(method.Choices(), string(method)) {
		return fmt.Errorf("settings.outliers is %q, not one of %v", method, method.Choices())
	}
	if rule := report.Settings.Correction; rule != "" && !slices.Contains(rule.Choices(), string(rule)) {
		return fmt.Errorf("settings.correction is %q, not one of %v", rule, rule.Choices())
	}
	if report.Settings.MarginPct < 0 {
		return errors.New("settings.margin_pct is negative")
	}
	if err := checkShards(report.Shards); err != nil {
		return err
	}
	runtimes := map[string]bool{}
	for _, runtime := range report.Runtimes {
		if runtimes[runtime.Name] {
			return fmt.Errorf("runtimes lists %q twice", runtime.Name)
		}
		runtimes[runtime.Name] = true
	}
	seen := make(map[[2]string]bool, len(report.Results))
	for i := range report.Results {
		result := &report.Results[i]
		contender := [2]string{result.Key(), result.Runtime}
		var err error
		switch {
		case seen[contender]:
			err = errors.New("it repeats an earlier result")
		case !runtimes[result.Runtime]:
			err = errors.New("its runtime is not listed in runtimes")
		case result.Machine < 0 || result.Machine >= max(1, len(report.Machines)):
			err = fmt.Errorf("machine %d is not listed in machines", result.Machine)
		default:
			err = checkResult(result)
		}
		if err != nil {
			return fmt.Errorf("results[%d] (%q on %q): %w", i, result.Title(), result.Runtime, err)
		}
		seen[contender] = true
	}
	return nil
}

func checkShards(shards *schema.Shards) error {
	if shards == nil {
		return nil
	}
	if shards.Count < 1 || shards.Count > schema.MaxShards || len(shards.Held) == 0 {
		return fmt.Errorf("shards must have a count from 1 to %d and hold at least one", schema.MaxShards)
	}
	previous := 0
	for _, held := range shards.Held {
		if held <= previous || held > shards.Count {
			return fmt.Errorf("shards.held must rise and lie between 1 and %d", shards.Count)
		}
		previous = held
	}
	return nil
}

func checkResult(result *schema.Result) error {
	if result.Benchmark == "" {
		return errors.New("benchmark is missing")
	}
	if !slices.Contains(statuses, result.Status) {
		return fmt.Errorf("status is %q, not one of %v", result.Status, statuses)
	}
	for i := range result.Processes {
		if err := checkProcess(&result.Processes[i]); err != nil {
			return fmt.Errorf("processes[%d].%w", i, err)
		}
	}
	return cmp.Or(checkProfile(result.Profile), checkLaunches(result.Launches))
}

func checkProcess(process *schema.Process) error {
	if process.Set < 0 || process.Set > maxIndex {
		return fmt.Errorf("set is %d, outside 0 to %d", process.Set, maxIndex)
	}
	if turns := process.Turns; turns != nil && (turns.Samples < 1 || turns.PerTurn < 1 || turns.SampleTime < 1) {
		return errors.New("turns needs samples, per_turn and sample_time_ns of at least 1")
	}
	if err := checkSamples(&process.Samples); err != nil {
		return fmt.Errorf("samples.%w", err)
	}
	if process.Warmup != nil {
		if err := checkSamples(&process.Warmup.Samples); err != nil {
			return fmt.Errorf("warmup.samples.%w", err)
		}
	}
	return cmp.Or(checkServed(process.Served), checkRange("calls_ns", process.CallsNs, 0, maxAmount))
}

func checkServed(served *schema.Served) error {
	switch {
	case served == nil:
		return nil
	case len(served.Latency.Counts) != len(served.Latency.Ns):
		return errors.New("served.latency needs as many counts as ns")
	case served.Rate <= 0 || min(served.Connections, served.CPUs, served.GeneratorCPUs) < 1:
		return errors.New("served needs a rate, connections, cpus and generator_cpus above 0")
	}
	return cmp.Or(
		checkRange("served.latency.ns", served.Latency.Ns, 0, maxAmount),
		checkRange("served.latency.counts", served.Latency.Counts, 1, maxWeight),
		checkRange("served.errors and unsent", []float64{float64(served.Errors), float64(served.Unsent)}, 0, maxWeight),
	)
}

func checkSamples(samples *schema.Samples) error {
	rows := samples.Len()
	problems := []error{
		checkRange("elapsed_ns", samples.ElapsedNs, 0, maxAmount),
		checkLength("ops", len(samples.Ops), rows),
		checkRange("ops", samples.Ops, minOps, maxAmount),
		checkLength("weight", len(samples.Weight), rows),
		checkRange("weight", samples.Weight, 1, maxWeight),
		checkLength("round", len(samples.Round), rows),
		checkRange("round", samples.Round, 0, maxIndex),
		checkRange("dropped", samples.Dropped, 0, rows-1),
	}
	if i := slices.IndexFunc(samples.Weight, func(weight float64) bool { return weight != math.Trunc(weight) }); i >= 0 {
		problems = append(problems, fmt.Errorf("weight[%d] is not a whole number", i))
	}
	for _, metric := range slices.Sorted(maps.Keys(samples.Readings)) {
		name, column := fmt.Sprintf("readings[%q]", metric), samples.Readings[metric]
		if len(column) != rows {
			problems = append(problems, lengthError(name, len(column), rows))
		}
		problems = append(problems, checkRange(name, column, -maxAmount, maxAmount))
	}
	return cmp.Or(problems...)
}

// checkLength accepts a column that is absent.
func checkLength(name string, length, rows int) error {
	if length == 0 || length == rows {
		return nil
	}
	return lengthError(name, length, rows)
}

func lengthError(name string, length, rows int) error {
	return fmt.Errorf("%s has %d entries, but elapsed_ns has %d", name, length, rows)
}

func checkRange[T int | float64](name string, column []T, low, high T) error {
	for i, value := range column {
		if value < low || value > high {
			return fmt.Errorf("%s[%d] is %v, outside %v to %v", name, i, value, low, high)
		}
	}
	return nil
}
