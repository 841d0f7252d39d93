package labels

import (
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

// reportOf labels runtimes by their names. Those that share a first letter share an adapter.
func reportOf(names string) *schema.Report {
	report := new(schema.Report)
	for name := range strings.FieldsSeq(names) {
		var labels schema.Labels
		labels.Runtime, labels.Revision, _ = strings.Cut(name, "@")
		labels.Runtime, labels.Variant, _ = strings.Cut(labels.Runtime, "/")
		report.Runtimes = append(report.Runtimes, schema.Runtime{Name: name, Labels: labels, Adapter: name[:1]})
	}
	report.Baseline = report.Runtimes[0].Name
	return report
}

func baselinesOf(report *schema.Report) string {
	var baselines []string
	for _, runtime := range report.Runtimes {
		baselines = append(baselines, Of(report).Baseline(runtime.Name))
	}
	return strings.Join(baselines, " ")
}

func TestWhoIsComparedWithWhom(t *testing.T) {
	const square = "j17/a j17/b j25/a j25/b"
	for _, c := range []struct{ runtimes, baseline, across, want string }{
		{square, "j17", "", "j17/a j17/a j17/a j17/a"},
		{square, "j17", "variant", "j17/a j17/a j25/a j25/a"},
		{square, "b", "variant", "j17/b j17/b j25/b j25/b"},
		{square, "j25", "runtime", "j25/a j25/b j25/a j25/b"},
		{"j/a j/b", "j/b", "", "j/b j/b"},
		{"j17 j25 n20 n22", "j25", "version", "j25 j25 n20 n20"},
		{"go@v1 go java", "go", "", "go@v1 go@v1 "},
		{"go@v1 go j@v1 j", "go", "runtime", "go@v1 go go@v1 go"},
	} {
		report := reportOf(c.runtimes)
		report.Across = DefaultAcross(report)
		if err := SetBaseline(report, c.baseline); err != nil {
			t.Fatal(err)
		}
		if c.across != "" {
			if err := SetAcross(report, c.across); err != nil {
				t.Fatal(err)
			}
		}
		if got := baselinesOf(report); got != c.want {
			t.Errorf("%s across %q with the baseline %s: got %q, want %q", c.runtimes, c.across, c.baseline, got, c.want)
		}
	}
}

func TestALabelInWhichNothingDiffersIsRefused(t *testing.T) {
	for _, across := range []string{"variant", "revision", "threads", "version", "colour"} {
		if err := SetAcross(reportOf("go java"), across); err == nil || !strings.Contains(err.Error(), across) {
			t.Errorf("across %s: %v", across, err)
		}
	}
}
