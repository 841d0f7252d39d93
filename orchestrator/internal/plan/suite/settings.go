package suite

import (
	"io/fs"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters/proc/box"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/presets"
	"github.com/orchestrate/orchestrate/schema"
)

// PresetNames lists the presets.
func PresetNames() []string {
	names, _ := fs.Glob(presets.Files, "*.yaml") // The pattern is well formed.
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}

// Preset returns a preset's settings. Its name may be in any letter case, with
// _ or -, and is "default" if empty.
func Preset(name string) (schema.Settings, error) {
	settings := schema.Settings{Preset: strings.ReplaceAll(strings.ToLower(name), "_", "-")}
	if name == "" {
		settings.Preset = "default"
	}
	content, err := presets.Files.ReadFile(settings.Preset + ".yaml")
	if err != nil {
		return schema.Settings{}, notAmong("unknown preset", name, name, PresetNames())
	}
	root, err := yamlfile.Parse(settings.Preset+".yaml", "", content)
	if err != nil {
		return schema.Settings{}, err
	}
	err = override(&settings, root)
	return settings, err
}

// Override changes settings by the rules and checks of a suite's settings. It
// takes the keys of a preset, with values as they are typed: {"samples": "30"}.
func Override(settings *schema.Settings, values map[string]string) error {
	return override(settings, yamlfile.FromText(values))
}

func settingsOf(file *File, presetFlag string) (schema.Settings, error) {
	var name string
	if err := file.Preset.Decode(&name); err != nil {
		return schema.Settings{}, err
	}
	settings, err := Preset(name)
	if err != nil {
		return settings, file.Preset.Errorf("%w", err)
	}
	if presetFlag != "" {
		if settings, err = Preset(presetFlag); err != nil {
			return settings, err
		}
	}
	err = override(&settings, file.Settings)
	return settings, err
}

// override applies changes so that each means what it says: a count given
// without its companion is exact, and a bound moves the count that it would cross.
func override(s *schema.Settings, changes yamlfile.Node) error {
	if err := changes.Decode(s); err != nil {
		return err
	}
	if err := checkRanges(s, changes); err != nil {
		return err
	}
	if _, err := box.ParseSize(s.Memory); err != nil {
		return changes.Get("memory").Errorf("%w", err)
	}
	given := func(key string) bool { return changes.Get(key).Present() }
	if given("warmup_iterations") && !given("warmup_mode") {
		s.WarmupMode = schema.ModeFixed
	}
	switch {
	case given("warmup_timeout") && !given("warmup_cap"):
		s.WarmupCap = s.WarmupTimeout
	case !given("warmup_timeout"):
		s.WarmupTimeout = min(s.WarmupTimeout, s.WarmupCap)
	case s.WarmupCap < s.WarmupTimeout:
		return changes.Get("warmup_cap").Errorf("warmup_cap cannot be below warmup_timeout, which is %v", s.WarmupTimeout)
	}
	switch {
	case !given("processes"):
		s.Processes = min(s.Processes, s.MaxProcesses)
	case !given("max_processes"):
		s.MaxProcesses = s.Processes
	case s.MaxProcesses < s.Processes:
		return changes.Get("max_processes").Errorf("max_processes cannot be below processes, which is %d", s.Processes)
	}
	switch {
	case !given("samples"):
		s.Samples = max(s.Samples, s.MinSamples)
	case !given("min_samples"):
		s.MinSamples = s.Samples
	case s.MinSamples > s.Samples:
		return changes.Get("min_samples").Errorf("min_samples cannot be above samples, which is %d", s.Samples)
	}
	return nil
}

func checkRanges(s *schema.Settings, changes yamlfile.Node) error {
	const (
		maxProcesses = 10_000
		maxCount     = 1_000_000
		week         = 7 * 24 * time.Hour
	)
	for _, err := range []error{
		within(changes, "warmup_iterations", s.WarmupIterations, 0, maxCount),
		within(changes, "warmup_timeout", s.WarmupTimeout, time.Millisecond, week),
		within(changes, "warmup_cap", s.WarmupCap, time.Millisecond, week),
		within(changes, "target_cv_pct", s.TargetCVPct, 0.01, 100),
		within(changes, "processes", s.Processes, 1, maxProcesses),
		within(changes, "max_processes", s.MaxProcesses, 1, maxProcesses),
		within(changes, "samples", s.Samples, 1, maxCount),
		within(changes, "min_samples", s.MinSamples, 1, maxCount),
		within(changes, "sample_time", s.SampleTime, time.Microsecond, time.Hour),
		within(changes, "process_time", s.ProcessTime, 0, week),
		within(changes, "turn_time", s.TurnTime, 0, time.Hour),
		within(changes, "target_width_pct", s.TargetWidthPct, 0.01, 100),
		within(changes, "budget", s.Budget, 0, week),
		within(changes, "timeout", s.Timeout, time.Millisecond, week),
		within(changes, "discard_rounds", s.DiscardRounds, 0, maxCount),
		within(changes, "latency_calls", s.LatencyCalls, 0, maxCount),
		within(changes, "cpus", s.CPUs, 1, maxThreads),
		within(changes, "margin_pct", s.MarginPct, 0, 99),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

func within[T int | float64 | time.Duration](changes yamlfile.Node, key string, value, low, high T) error {
	if node := changes.Get(key); node.Present() && (value < low || value > high) {
		return node.Errorf("%s must be between %v and %v, not %v", key, low, high, value)
	}
	return nil
}
