package importer

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func bdnExport(title string, meanNs float64) string {
	return fmt.Sprintf(`{"Title":%q,"Benchmarks":[{"Type":"T","Method":"M","Statistics":{"Mean":%g},"Measurements":[%s]}]}`, title, meanNs, launch(1, "MainTarget", 9000))
}

func TestTheHarnessFigureIsKept(t *testing.T) {
	const csv = "Target_Type,Target_Method,Measurement_LaunchIndex,Measurement_IterationMode,Measurement_IterationIndex,Measurement_Nanoseconds,Measurement_Operations\n"
	for name, c := range map[string]struct{ content, figure, note string }{
		"BenchmarkDotNet":         {bdnExport("", 3021), "[3.02 µs]", "BenchmarkDotNet gives is 3.02 µs BenchmarkDotNet subtracts"},
		"BenchmarkDotNet, as we":  {bdnExport("", 4490), "[4.49 µs]", ""},
		"BenchmarkDotNet, a zero": {bdnExport("", 0), "[0 ns]", "is 0 ns"},
		"BenchmarkDotNet's CSV":   {csv + "T,M,1,MainTarget,1,50,10\nT,M,1,Result,1,30,10\nT,M,1,Result,2,40,10\n", "[3.50 ns]", "is 3.50 ns"},
		"JMH throughput":          {"[" + jmhEntry(`"mode":"thrpt","threads":4`, "ops/ms", `"score":6000,"rawData":[[4000,8000]]`) + "]", "[6000 ops/ms]", "adds up its 4 threads"},
		"JMH without a score":     {"[" + jmhEntry(`"mode":"thrpt"`, "ops/ms", `"score":"NaN","rawData":[[4000]]`) + "]", "[]", ""},
		"JMH time":                {"[" + jmhEntry(`"mode":"avgt"`, "ms/op", `"score":2,"rawData":[[2]]`) + "]", "[]", ""},
	} {
		result := mustImport(t, nil, write(t, "input", c.content)).Results[0]
		if got := fmt.Sprint(result.Reported); got != c.figure {
			t.Errorf("%s: the figure is %s, want %s", name, got, c.figure)
		}
		if got := fmt.Sprint(result.Notes); !strings.Contains(got, c.note) || (c.note == "") != (len(result.Notes) == 0) {
			t.Errorf("%s: the notes are %s, want %q", name, got, c.note)
		}
	}
}

func TestPooledFilesKeepEachFigure(t *testing.T) {
	result := mustImport(t, []string{"dotnet"}, write(t, "a", bdnExport("", 3000)), write(t, "b", bdnExport("", 3500))).Results[0]
	if got := fmt.Sprint(result.Reported); got != "[3.00 µs 3.50 µs]" {
		t.Errorf("the figures are %s", got)
	}
}

func TestAFileTellsItsDate(t *testing.T) {
	const none = "0001-01-01 00:00:00"
	for content, want := range map[string]string{
		bdnExport("T-20260131-093000", 1): "2026-01-31 09:30:00",
		bdnExport("T", 1):                 none,
		`{"benchmarks":[{"runs":[{"metadata":{"date":"2026-02-01 10:12:20.47"},"values":[1e-6]}]}],"metadata":{"name":"t"}}`: "2026-02-01 10:12:20",
		`{"Time":"2026-02-02T03:00:00.1+02:00","Action":"output","Package":"p","Output":"BenchmarkA 1 7 ns/op\n"}`:           "2026-02-02 01:00:00",
		"BenchmarkA 1 7 ns/op\n": none,
	} {
		if got := mustImport(t, nil, write(t, "input", content)).StartedAt.Format(time.DateTime); got != want {
			t.Errorf("%s\nstarted at %s, want %s", content, got, want)
		}
	}
}
