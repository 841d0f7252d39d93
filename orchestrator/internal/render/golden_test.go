package render

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/schema"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func windowReport() *schema.Report {
	report := latencyReport()
	report.Settings.Preset, report.Results[0].Summary.GCPerSample = "window", new(0.3)
	return report
}

var goldens = []struct {
	file    string
	report  *schema.Report
	options Options
}{
	{"list-120.txt", soundReport(), Options{}},
	{"list-80.txt", soundReport(), Options{Width: 80}},
	{"list.md", soundReport(), Options{Format: Markdown}},
	{"troubled.txt", troubledReport(), Options{Width: 80}},
	{"troubled.md", troubledReport(), Options{Format: Markdown}},
	{"change.txt", changeReport(), Options{}},
	{"change.md", changeReport(), Options{Format: Markdown}},
	{"latency.txt", latencyReport(), Options{Width: 80}},
	{"details.txt", latencyReport(), Options{Details: true}},
	{"load.txt", loadReport(), Options{Width: 80}},
	{"matrix-3-80.txt", studyReport(10, 3), Options{Width: 80}},
	{"matrix-6-80.txt", studyReport(10, 6), Options{Width: 80}},
	{"matrix-6-120.txt", studyReport(10, 6), Options{Width: 120}},
	{"matrix.tsv", soundReport(), Options{Format: TSV, View: Matrix}},
	{"window.tsv", windowReport(), Options{Format: TSV}},
}

func TestGolden(t *testing.T) {
	for _, golden := range goldens {
		t.Run(golden.file, func(t *testing.T) {
			got, path := rendered(t, golden.report, golden.options), filepath.Join("testdata", golden.file)
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("-want +got (go test -update accepts it):\n%s", diff)
			}
		})
	}
}

func TestTablesFitTheWidth(t *testing.T) {
	for _, golden := range goldens {
		if filepath.Ext(golden.file) != ".txt" {
			continue
		}
		for _, width := range []int{50, 80, 120} {
			for line := range strings.SplitSeq(rendered(t, golden.report, Options{Width: width, Details: true}), "\n") {
				if utf8.RuneCountInString(line) > width {
					t.Errorf("%s at %d columns has the line %q", golden.file, width, line)
				}
			}
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	for _, report := range []*schema.Report{soundReport(), troubledReport(), studyReport(10, 3)} {
		coloured := rendered(t, report, Options{Color: true})
		stripped := regexp.MustCompile(`\x1b\[\d+m`).ReplaceAllString(coloured, "")
		if stripped == coloured {
			t.Error("there is no colour")
		}
		stripped = regexp.MustCompile(`(?m) +$`).ReplaceAllString(stripped, "")
		if diff := cmp.Diff(rendered(t, report, Options{}), stripped); diff != "" {
			t.Error(diff)
		}
	}
}
