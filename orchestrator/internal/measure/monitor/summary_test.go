package monitor

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

// scripted is ten seconds on four cores. Its steady rows are the third, of 2 s,
// and the fourth, of 4 s; the others hold values that would show if counted.
func scripted() *schema.Load {
	const s = 1e9
	return &schema.Load{
		Cores: 4, DurationNs: 10 * s, RampUpNs: 2 * s, RampDownNs: 1 * s,
		Background: schema.LoadSeries{
			AtNs: []float64{1 * s}, CPUNs: []float64{0.04 * s}, RSSBytes: []float64{7},
			OthersNs: []float64{0.2 * s}, BusyNs: []float64{0.4 * s}, TotalNs: []float64{4 * s},
		},
		Series: schema.LoadSeries{
			AtNs:     []float64{1 * s, 2 * s, 4 * s, 8 * s, 9.5 * s},
			CPUNs:    []float64{4 * s, 4 * s, 4 * s, 2 * s, 6 * s},
			RSSBytes: []float64{9000, 9000, 100, 400, 9000},
			OthersNs: []float64{0, 0, 1 * s, 2 * s, 0},
			BusyNs:   []float64{4 * s, 4 * s, 6 * s, 6 * s, 6 * s},
			TotalNs:  []float64{4 * s, 4 * s, 8 * s, 16 * s, 6 * s},
		},
	}
}

func TestSummaryOfAScriptedSeries(t *testing.T) {
	// The steady rows offer 24 core-seconds. The background is 10% less 5% less 1%.
	whole := schema.LoadSummary{
		Samples: 2, CPUPct: 25, MaxCPUPct: 50, MeanRSSBytes: 300, MaxRSSBytes: 400,
		MachineCPUPct: 50, OthersCPUPct: 12.5, BackgroundCPUPct: new(4.0), NetCPUPct: 33.5,
	}
	for name, change := range map[string]func(*schema.Load, *schema.LoadSummary){
		"as scripted": func(*schema.Load, *schema.LoadSummary) {},
		"no background": func(load *schema.Load, want *schema.LoadSummary) {
			load.Background = schema.LoadSeries{}
			want.BackgroundCPUPct, want.NetCPUPct = nil, 37.5
		},
		"processes explain more than the machine shows": func(load *schema.Load, want *schema.LoadSummary) {
			load.Background.OthersNs[0], load.Series.OthersNs[3] = 1e9, 17e9
			want.BackgroundCPUPct, want.OthersCPUPct, want.NetCPUPct = new(0.0), 75, 0
		},
		"a row that straddles the ramp is left out": func(load *schema.Load, want *schema.LoadSummary) {
			load.RampUpNs++
			*want = schema.LoadSummary{
				Samples: 1, CPUPct: 12.5, MaxCPUPct: 12.5, MeanRSSBytes: 400, MaxRSSBytes: 400,
				MachineCPUPct: 37.5, OthersCPUPct: 12.5, BackgroundCPUPct: new(4.0), NetCPUPct: 21,
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			load, want := scripted(), whole
			change(load, &want)
			if diff := cmp.Diff(&want, analysis.SummarizeLoad(load), cmpopts.EquateApprox(0, 1e-9)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFewSamplesWarnAndNoneFail(t *testing.T) {
	few := schema.Result{Load: scripted()}
	if conclude(&few, nil); few.Status != schema.StatusOK || len(few.Notes) != 1 || few.Notes[0].Code != "short-load" {
		t.Errorf("two steady rows gave %s with %v", few.Status, few.Notes)
	}
	none := schema.Result{Load: scripted()}
	none.Load.RampUpNs = 5e9
	if conclude(&none, nil); none.Status != schema.StatusFailed || none.Load.Summary != nil || !strings.Contains(none.Reason, "ran for 10s") {
		t.Errorf("no steady row gave %s: %s", none.Status, none.Reason)
	}
}

func TestTheIntervalGrowsToTwoSeconds(t *testing.T) {
	for elapsed, want := range map[time.Duration]time.Duration{
		0: 100 * time.Millisecond, 15 * time.Second: 500 * time.Millisecond, time.Minute: 2 * time.Second, time.Hour: 2 * time.Second,
	} {
		if got := intervalAt(elapsed); got != want {
			t.Errorf("after %v the interval is %v, want %v", elapsed, got, want)
		}
	}
}
