package suite_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

func TestPresets(t *testing.T) {
	for name, want := range map[string]string{
		"":               fmt.Sprint("default", 100, 3*time.Second, 5),
		"FAST":           fmt.Sprint("fast", 10, time.Second, 10),
		"High_Precision": fmt.Sprint("high-precision", 200, 10*time.Second, 2),
	} {
		s, err := suite.Preset(name)
		if got := fmt.Sprint(s.Preset, s.WarmupIterations, s.WarmupTimeout, s.TargetCVPct); err != nil || got != want {
			t.Errorf("%q gave %s, %v; want %s", name, got, err, want)
		}
	}
	for _, name := range suite.PresetNames() {
		if s, err := suite.Preset(name); err != nil || s.Processes < 1 || s.Samples < 1 || s.Timeout == 0 {
			t.Errorf("%s gave %+v, %v", name, s, err)
		}
	}
}

func TestOverride(t *testing.T) {
	type keys = map[string]string
	for _, test := range []struct {
		values keys
		want   string
	}{
		{nil, "adaptive 5-30 processes 3-50 samples"},
		{keys{"processes": "2", "samples": "7"}, "adaptive 2-2 processes 7-7 samples"},
		{keys{"processes": "2", "max_processes": "4", "samples": "9", "min_samples": "6"}, "adaptive 2-4 processes 6-9 samples"},
		{keys{"max_processes": "2", "min_samples": "60"}, "adaptive 2-2 processes 60-60 samples"},
		{keys{"warmup_iterations": "0"}, "fixed 5-30 processes 3-50 samples"},
		{keys{"warmup_iterations": "5", "warmup_mode": "CV"}, "cv 5-30 processes 3-50 samples"},
		{keys{"samples": "3", "min_samples": "4"}, "min_samples cannot be above samples, which is 3"},
		{keys{"processes": "-1"}, "processes must be between 1 and 10000, not -1"},
		{keys{"schedule": "pared"}, `schedule cannot be "pared"; did you mean "paired"?`},
	} {
		s := schema.Settings{WarmupMode: schema.ModeAdaptive, Processes: 5, MaxProcesses: 30, MinSamples: 3, Samples: 50}
		err := suite.Override(&s, test.values)
		got := fmt.Sprintf("%s %d-%d processes %d-%d samples", s.WarmupMode, s.Processes, s.MaxProcesses, s.MinSamples, s.Samples)
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%v gave %s, want %s", test.values, got, test.want)
		}
	}
}
