package importer

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

func harnessFile(name string) string {
	return filepath.Join("../../../../adapters/formats/testdata", name)
}

func TestRowsOfHarnessFiles(t *testing.T) {
	table, err := os.ReadFile(harnessFile("rows.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string][][]string{}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		rows[cells[0]] = append(rows[cells[0]], cells[1:])
	}
	for name, want := range rows {
		t.Run(name, func(t *testing.T) {
			report := mustImport(t, nil, harnessFile(name))
			analysis.Analyze(report)
			if len(report.Results) != len(want) {
				t.Fatalf("%d rows, want %d", len(report.Results), len(want))
			}
			for i, result := range report.Results {
				var summary schema.Summary
				if result.Summary != nil {
					summary = *result.Summary
				}
				got := fmt.Sprint([]any{result.Title(), result.Runtime, result.Status, summary.Processes, summary.Samples})
				timeNs, _ := strconv.ParseFloat(want[i][5], 64)
				if got != fmt.Sprint(want[i][:5]) || math.Abs(summary.TimeNs-timeNs) > 1e-10*timeNs {
					t.Errorf("%s %v, want %v", got, summary.TimeNs, want[i])
				}
				if result.Design != schema.DesignImported || result.Check != schema.CheckNone {
					t.Errorf("%s has design %q and check %q", got, result.Design, result.Check)
				}
			}
		})
	}
}

func TestHarnessFilesWithoutTimes(t *testing.T) {
	for name, remedy := range map[string]string{
		"benchmarkdotnet/no-raw-samples.json": "--exporters fulljson",
		"pyperf/track-memory.json":            "without --track-memory",
	} {
		_, err := Import([]string{harnessFile(name)}, Options{})
		wantError(t, err, filepath.Base(name), remedy)
	}
}

func TestMachinesOfHarnessFiles(t *testing.T) {
	for name, want := range map[string]schema.Machine{
		"benchmarkdotnet/failed.json": {OS: "linux", Arch: "amd64", CPU: "AMD EPYC", Cores: 2},
		"gotest/old.txt":              {OS: "linux", Arch: "amd64", CPU: "AMD EPYC", Cores: 2},
		"pyperf/sum.json":             {Hostname: "host", OS: "linux", Arch: "amd64", CPU: "AMD EPYC", Cores: 2},
	} {
		if got := mustImport(t, nil, harnessFile(name)).Machines; len(got) != 1 || got[0] != want {
			t.Errorf("%s: %+v, want %+v", name, got, want)
		}
	}
	if got := mustImport(t, nil, harnessFile("jmh/nan-error.json")).Machines; got != nil {
		t.Errorf("JMH says nothing of its machine, but got %+v", got)
	}
}

func TestAllocationInHarnessFiles(t *testing.T) {
	for name, wantBytes := range map[string]float64{
		"benchmarkdotnet/failed.json":                1048,
		"benchmarkdotnet/measurements-semicolon.csv": 1048,
		"gotest/old.txt":                             64,
	} {
		samples := mustImport(t, nil, harnessFile(name)).Results[0].Processes[0].Samples
		if got := samples.Readings[schema.AllocBytes][0] / samples.OpsAt(0); got != wantBytes {
			t.Errorf("%s: %v bytes per operation, want %v", name, got, wantBytes)
		}
	}
}
