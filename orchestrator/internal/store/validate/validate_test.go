package validate

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// loadResult has two steady rows of 10 and 30 ns on 2 cores, worked out on paper.
func loadResult() schema.Result {
	return schema.Result{Benchmark: "script", Runtime: "go", Status: schema.StatusOK, Load: &schema.Load{
		Target: schema.TargetScript, Cores: 2, DurationNs: 55, RampUpNs: 10, RampDownNs: 5,
		Background: schema.LoadSeries{
			AtNs: []float64{10}, CPUNs: []float64{1}, RSSBytes: []float64{0}, OthersNs: []float64{2}, BusyNs: []float64{4}, TotalNs: []float64{20},
		},
		Series: schema.LoadSeries{
			AtNs: []float64{10, 20, 50, 55}, CPUNs: []float64{9, 15, 25, 9}, RSSBytes: []float64{900, 100, 200, 900},
			OthersNs: []float64{9, 2, 6, 9}, BusyNs: []float64{9, 20, 40, 9}, TotalNs: []float64{20, 20, 60, 10},
		},
		Summary: &schema.LoadSummary{
			Samples: 2, CPUPct: 50, MaxCPUPct: 75, MeanRSSBytes: 175, MaxRSSBytes: 200,
			MachineCPUPct: 75, OthersCPUPct: 10, BackgroundCPUPct: new(5.0), NetCPUPct: 60,
		},
	}}
}

func fullReport(t *testing.T) *schema.Report {
	report := maker{Rand: rand.New(rand.NewPCG(1, 1))}.report(t)
	report.Results = append(report.Results, loadResult())
	report.Gate = gate.Recorded(report.Gate).Apply(report)
	return report
}

// alterEach changes one thing within value at a time, and calls visit while it is changed.
func alterEach(t *testing.T, path string, value reflect.Value, visit func(path string)) {
	original := reflect.New(value.Type()).Elem()
	original.Set(value)
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			name, _, _ := strings.Cut(value.Type().Field(i).Tag.Get("json"), ",")
			if name != "advice" && name != "service" {
				alterEach(t, strings.TrimSuffix(path+"."+name, "."), value.Field(i), visit)
			}
		}
		return
	case reflect.Pointer:
		if value.IsNil() {
			t.Fatalf("the test's report lacks %s", path)
		}
		alterEach(t, path, value.Elem(), visit)
		value.SetZero()
	case reflect.Slice:
		// A copy, because a decision shares its params with a result.
		value.Set(reflect.AppendSlice(reflect.Zero(value.Type()), original))
		alterEach(t, path+"[0]", value.Index(0), visit)
		value.SetLen(value.Len() - 1)
	case reflect.Float64:
		value.SetFloat(value.Float()*1.00001 + math.Copysign(1e-8, value.Float()))
	case reflect.Int, reflect.Int64:
		value.SetInt(value.Int() + 1)
	case reflect.String:
		value.SetString(value.String() + "x")
	case reflect.Bool:
		value.SetBool(!value.Bool())
	default:
		t.Fatalf("cannot alter %s", path)
	}
	visit(path)
	value.Set(original)
}

func TestEveryAlteredFieldIsNamed(t *testing.T) {
	report := fullReport(t)
	if faults := Figures(report); len(faults) > 0 {
		t.Fatal(faults)
	}
	slowdown := slices.IndexFunc(report.Gate.Decisions, func(d schema.Decision) bool { return d.Interval != nil })
	altered := 0
	for path, derived := range map[string]any{
		"results[1].summary":      &report.Results[1].Summary,
		"results[1].comparison":   &report.Results[1].Comparison,
		"results[9].load.summary": &report.Results[9].Load.Summary,
		"geometric_means":         &report.GeoMeans,
		"gate.passed":             &report.Gate.Passed,
		"gate.decisions[" + strconv.Itoa(slowdown) + "]": &report.Gate.Decisions[slowdown],
	} {
		alterEach(t, path, reflect.ValueOf(derived).Elem(), func(path string) {
			altered++
			if faults := Figures(report); len(faults) != 1 || !strings.HasPrefix(faults[0], path+" ") {
				t.Errorf("altering %s gave %q", path, faults)
			}
		})
	}
	if altered < 100 {
		t.Errorf("only %d fields were altered", altered)
	}
}

func TestAGateCannotBeMadeToPass(t *testing.T) {
	passing := func() *schema.Report {
		report := fullReport(t)
		report.Gate.Thresholds = []schema.Threshold{{Platform: "*", Benchmark: "b0", Limit: schema.LimitP50, Ceiling: new(1e9)}}
		if report = recompute(report); !report.Gate.Passed {
			t.Fatal(report.Gate)
		}
		return report
	}
	for name, change := range map[string]func(*schema.Report){
		"partial":    func(r *schema.Report) { r.Partial = true },
		"one shard":  func(r *schema.Report) { r.Shards = &schema.Shards{Count: 2, Held: []int{1}} },
		"no warm-up": func(r *schema.Report) { r.Results[1].Processes[0].Warmup = nil },
		"lowered":    func(r *schema.Report) { r.Gate.Thresholds[0].Ceiling = new(1.0) },
		"emptied":    func(r *schema.Report) { r.Gate.Thresholds, r.Gate.Decisions = nil, nil },
		"unmatched": func(r *schema.Report) {
			r.Gate.Thresholds = append(r.Gate.Thresholds, schema.Threshold{Platform: "*", Benchmark: "gone", Limit: schema.LimitP50})
		},
	} {
		report := passing()
		change(report)
		if faults := Figures(report); !slices.Contains(faults, "gate.passed is true, but from the samples it is false") {
			t.Errorf("%s: %q", name, faults)
		}
	}
}

func TestFormIsChecked(t *testing.T) {
	var compact, encoded bytes.Buffer
	if err := store.Encode(&encoded, fullReport(t)); err != nil {
		t.Fatal(err)
	}
	if err := json.Compact(&compact, encoded.Bytes()); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ pattern, replacement, want string }{
		{`^`, "\ufeff", ""},
		{`"tool_version":"",`, ``, "the report breaks the JSON Schema: missing property 'tool_version'"},
		{`"design":"paired"`, `"design":"magic"`, "results[0].design breaks the JSON Schema"},
		{`"dropped":\[2`, `"dropped":[2,null`, "results[0].processes[0].samples.dropped[1] breaks the JSON Schema"},
		{`"ops":\[\d+,`, `"ops":[`, "ops has 34 entries"},
		{`"dropped":\[2`, `"dropped":[2,2`, "dropped names a sample twice"},
		{`"before":"go"`, `"before":"rust"`, "runtimes[1].before"},
		{`"busy_ns":\[9,`, `"busy_ns":[`, "results[9].load.series.busy_ns has 3 entries"},
		{`"at_ns":\[10,20`, `"at_ns":[30,20`, "at_ns goes back in time"},
	} {
		path := filepath.Join(t.TempDir(), "report.json")
		if err := os.WriteFile(path, regexp.MustCompile(c.pattern).ReplaceAll(compact.Bytes(), []byte(c.replacement)), 0o600); err != nil {
			t.Fatal(err)
		}
		_, faults, err := File(path)
		if err != nil {
			faults = []string{err.Error()}
		}
		if (len(faults) == 0) != (c.want == "") || len(faults) > 0 && !strings.Contains(faults[0], c.want) {
			t.Errorf("%s: got %.3000q, want %q", c.pattern, faults, c.want)
		}
	}
}

// The schema check skips columns of numbers, which is sound only while this holds.
func TestSchemaAsksNothingMoreOfColumns(t *testing.T) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, schema.JSONSchema); err != nil {
		t.Fatal(err)
	}
	if rule := regexp.MustCompile(`"items":\{"type":"(number|integer)",|minItems|maxItems|uniqueItems`).Find(compact.Bytes()); rule != nil {
		t.Errorf("the schema has %s", rule)
	}
}

// Two-sided 5% points from the NIST/SEMATECH e-Handbook, section 1.3.6.7.2.
func TestCriticalT(t *testing.T) {
	for freedom, want := range map[float64]float64{1: 12.706, 2: 4.303, 5: 2.571, 30: 2.042, 1e7: 1.960} {
		if got := criticalT(errorRate, freedom); math.Abs(got-want) > 0.0005 {
			t.Errorf("%v degrees: %v, want %v", freedom, got, want)
		}
	}
}

func TestAlteredRankingsFiguresAndScalingAreNamed(t *testing.T) {
	m := maker{Rand: rand.New(rand.NewPCG(2, 2))}
	report := &schema.Report{Baseline: "go1", Across: schema.AcrossRuntime, Metric: schema.MeasureCPU}
	for _, l := range []schema.Labels{{Runtime: "go", Threads: 1}, {Runtime: "java", Threads: 1}, {Runtime: "java", Threads: 2}} {
		name := l.Runtime + strconv.Itoa(l.Threads)
		report.Runtimes, report.Results = append(report.Runtimes, schema.Runtime{Name: name, Labels: l}), append(report.Results, m.result("b", name))
	}
	analysis.Analyze(report)
	figure := &report.Results[1].Figures[0]
	for path, derived := range map[string]any{
		"rankings[0].places": &report.Rankings[0].Places, "rankings[0].pairs": &report.Rankings[0].Pairs, "metric_means": &report.MetricMeans,
		"results[1].figures[0].interval": &figure.Interval, "results[1].figures[0].comparison.verdict": &figure.Comparison.Verdict,
		"results[2].scaling": &report.Results[2].Scaling,
	} {
		alterEach(t, path, reflect.ValueOf(derived).Elem(), func(path string) {
			if faults := Figures(report); len(faults) != 1 || !strings.HasPrefix(faults[0], path+" ") {
				t.Errorf("altering %s gave %q", path, faults)
			}
		})
	}
}
