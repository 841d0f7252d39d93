package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/orchestrate/orchestrate/schema"
)

const smallReport = `{
  "format": "orchestrate-report",
  "version": 1,
  "tool_version": "1.0",
  "settings": {
    "timeout_ns": 2000000000,
    "outliers": "iqr",
    "margin_pct": 2
  },
  "runtimes": [
    {
      "name": "go"
    }
  ],
  "results": [
    {
      "benchmark": "größe <a>",
      "runtime": "go",
      "status": "ok",
      "processes": [
        {
          "set": 0,
          "warmup": {
            "samples": {}
          },
          "samples": {
            "elapsed_ns": [1500.25,3000],
            "ops": [1,2],
            "readings": {
              "gc_count": [0,1]
            }
          }
        }
      ]
    }
  ]
}
`

func smallReportValue() *schema.Report {
	samples := schema.Samples{ElapsedNs: []float64{1500.25, 3000}, Ops: []float64{1, 2}, Readings: map[schema.Metric][]float64{schema.GCCount: {0, 1}}}
	return &schema.Report{
		Format: schema.Format, Version: 1, ToolVersion: "1.0",
		Settings: schema.Settings{Timeout: 2 * time.Second, Outliers: "iqr", MarginPct: 2},
		Runtimes: []schema.Runtime{{Name: "go"}},
		Results: []schema.Result{{
			Benchmark: "größe <a>", Runtime: "go", Status: "ok",
			Processes: []schema.Process{{Warmup: &schema.Warmup{}, Samples: samples}},
		}},
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error is %v, want one with %q", err, text)
	}
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func TestWriteKeepsColumnsOnOneLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.json")
	must(t, Write(path, smallReportValue()))
	if diff := cmp.Diff(smallReport, content(t, path)); diff != "" {
		t.Error(diff)
	}
}

func TestLayoutChangesOnlyWhiteSpace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune(`\"[]{},:-1 é`)))
		compact, _ := json.Marshal(map[string]any{
			text.Draw(t, "key"): rapid.SliceOf(text).Draw(t, "texts"),
			"numbers":           rapid.SliceOf(rapid.SliceOf(rapid.Int())).Draw(t, "numbers"),
		})
		var indented, again bytes.Buffer
		layout := &indenter{out: &indented}
		cut := rapid.IntRange(0, len(compact)).Draw(t, "cut")
		_, _ = layout.Write(compact[:cut])
		_, _ = layout.Write(compact[cut:])
		if err := json.Compact(&again, indented.Bytes()); err != nil || again.String() != string(compact) {
			t.Fatalf("%s became %s (%v)", compact, &indented, err)
		}
	})
}

func TestDecodeAcceptsReportsAsOtherProgramsSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallReport)
	must(t, err)
	var generic any
	must(t, json.Unmarshal([]byte(smallReport), &generic))
	sorted, err := json.Marshal(generic)
	must(t, err)
	for name, text := range map[string]string{
		"plain":           smallReport,
		"byte-order mark": "\uFEFF" + smallReport,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(smallReport, "\n", "\r\n"),
		"sorted keys":     string(sorted),
		"null for absent": strings.Replace(smallReport, `"set": 0,`, `"set": 0, "cold_start_ns": null, "calls_ns": null,`, 1),
		"an added key":    strings.Replace(smallReport, "{", `{"later": [1, {}],`, 1),
	} {
		got, err := Decode("r.json", strings.NewReader(text))
		if diff := cmp.Diff(smallReportValue(), got); diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestDecodeLeavesOtherFilesToTheImporter(t *testing.T) {
	for _, text := range []string{"", "[]", "{}", `{"results": []}`, `{"format": 3}`, `{"version": "1.0"}`, "BenchmarkX 1 2 ns/op", "{}\n{}", "\x00\x01"} {
		if _, err := Decode("r.json", strings.NewReader(text)); !errors.Is(err, ErrNotReport) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestDecodeRefusals(t *testing.T) {
	const columns = `"ops": [1,2]`
	for _, c := range []struct{ old, edit, want string }{
		{`"version": 1`, `"settings": 7, "version": 2`, "r.json has report format 2, and this orchestrate reads up to 1"},
		{`"version": 1,`, ``, "version must be 1 or more"},
		{`"version": 1`, `"version": "1"`, `r.json:3: the value at "/version"`},
		{`1500.25`, `"fast"`, `r.json:27: the value at "/results/0/processes/0/samples/elapsed_ns"`},
		{`1500.25`, `1e999`, `r.json:27: the value at`},
		{`1500.25`, `null`, `r.json:27: the value at`},
		{`"margin_pct": 2`, `"margin_pct": null`, `r.json:8: the value at "/settings/margin_pct"`},
		{`1500.25`, `NaN`, `r.json:27: not valid JSON`},
		{`1500.25`, `-1`, `processes[0].samples.elapsed_ns[0] is -1`},
		{`1500.25`, `1e300`, `elapsed_ns[0] is 1e+300`},
		{columns, `"ops": [1]`, "ops has 1 entries, but elapsed_ns has 2"},
		{columns, `"ops": [1,0]`, "ops[1] is 0"},
		{columns, columns + `,` + columns, "r.json:28: not valid JSON: duplicate"},
		{columns, `"weight": [1,0]`, "weight[1] is 0"},
		{columns, `"weight": [1,1.5]`, "weight[1] is not a whole number"},
		{columns, `"round": [0,-1]`, "round[1] is -1"},
		{columns, `"dropped": [2]`, "dropped[0] is 2, outside 0 to 1"},
		{`[0,1]`, `[]`, `readings["gc_count"] has 0 entries`},
		{`"samples": {}`, `"samples": {"ops": [1]}`, "warmup.samples.ops has 1 entries"},
		{`"set": 0`, `"set": -1`, "set is -1"},
		{`"ok"`, `"fine"`, `status is "fine"`},
		{`"iqr"`, `"all"`, `settings.outliers is "all"`},
		{`"runtime": "go"`, `"runtime": "zig"`, "its runtime is not listed"},
		{`"runtime": "go"`, `"runtime": "go", "machine": 1`, "machine 1 is not listed"},
		{`"runtimes": [`, `"runtimes": [{"name": "go"},`, `runtimes lists "go" twice`},
		{`"results": [`, `"results": [{"benchmark": "größe <a>", "runtime": "go", "status": "failed"},`, "repeats an earlier result"},
		{`"results": [`, `"results": [{},`, "results[0]"},
		{`"results"`, `"shards": {"count": 2, "held": [3]}, "results"`, "shards.held"},
		{`"results"`, `"shards": {"count": 2, "held": []}, "results"`, "hold at least one"},
	} {
		_, err := Decode("r.json", strings.NewReader(strings.Replace(smallReport, c.old, c.edit, 1)))
		wantError(t, err, c.want)
	}
}

func TestDecodeNoticesEveryTear(t *testing.T) {
	for length := strings.Index(smallReport, ","); length < len(smallReport)-1; length++ {
		_, err := Decode("r.json", strings.NewReader(smallReport[:length]))
		wantError(t, err, "r.json is cut short")
	}
}

func TestReadRefusesAFilePastTheLimitUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.json")
	must(t, os.WriteFile(path, []byte(smallReport), 0o666))
	must(t, os.Truncate(path, 1<<30+1))
	_, err := Read(path)
	wantError(t, err, "larger than the limit of 1 GiB")
}
