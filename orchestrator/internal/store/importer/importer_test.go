package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/orchestrate/orchestrate/schema"
)

const header = "benchmark,runtime,process,ns_per_op\n"

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustImport(t testing.TB, runtimes []string, paths ...string) *schema.Report {
	t.Helper()
	report, err := Import(paths, Options{Runtimes: runtimes})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want an error with %q", err, phrase)
		}
	}
}

// outline gives "title@runtime [ns per op] [of the next process]" for each result.
func outline(report *schema.Report) string {
	var lines []string
	for _, result := range report.Results {
		line := result.Title() + "@" + result.Runtime
		if result.Status != schema.StatusOK {
			line += fmt.Sprintf(" %s: %s", result.Status, result.Reason)
		}
		for _, process := range result.Processes {
			var times []float64
			for i := range process.Samples.Len() {
				times = append(times, process.Samples.NsPerOp(i))
			}
			line += fmt.Sprintf(" %g", times)
		}
		lines = append(lines, line)
	}
	return strings.Join(append(lines, report.Errors...), "; ")
}

func jmhEntry(fields, unit, data string) string {
	return `{"benchmark":"p.A.run",` + fields + `,"primaryMetric":{"scoreUnit":"` + unit + `",` + data + `}}`
}

func launch(index int, mode string, ns int) string {
	return fmt.Sprintf(`{"IterationMode":"%s","LaunchIndex":%d,"Operations":2,"Nanoseconds":%d}`, mode, index, ns)
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var readable = []struct{ name, content, want string }{
	{
		"JMH modes stay apart",
		"[" + jmhEntry(`"mode":"avgt"`, "us/op", `"rawData":[[1,2],[3]]`) + "," + jmhEntry(`"mode":"thrpt","threads":4`, "ops/ms", `"rawData":[[8000]]`) + "," +
			jmhEntry(`"mode":"ss","measurementBatchSize":5,"params":{"mode":"x"}`, "min/op", `"rawData":[[0.5]]`) + "]",
		"p.A.run@java [1000 2000] [3000]; p.A.run mode=thrpt threads=4@java [500]; p.A.run mode=x mode_=ss batch=5@java [3e+10]",
	},
	{
		"JMH runs joined into one file",
		"[" + jmhEntry(`"mode":"avgt","jdkVersion":"17"`, "ns/op", `"rawData":[[1]]`) + "," + jmhEntry(`"mode":"avgt","jdkVersion":"25"`, "ns/op", `"rawData":[[2]]`) + "," +
			jmhEntry(`"mode":"avgt","jdkVersion":"25"`, "ns/op", `"rawData":[[3]]`) + "]",
		"p.A.run@java 17 [1]; p.A.run@java 25 [2]; p.A.run entry=2@java 25 [3]",
	},
	{
		"BenchmarkDotNet 0.10 with a bare NaN, launches and params",
		`{"Benchmarks":[{"DisplayInfo":"T.M: Quick(Jit=RyuJit) [N=1, S=a&b]","Namespace":null,"Type":"T","Method":"M","MethodTitle":"M","Parameters":"N=1&S=\"N&b",` +
			`"Statistics":{"Skewness":NaN},"Measurements":[` + launch(1, "MainWarmup", 99) + "," + launch(1, "MainTarget", 8) + "," + launch(2, "MainTarget", 6) + "," + launch(2, "Result", 1) + "]}]}",
		`T.M N=1 S="N&b@Quick [4] [3]`,
	},
	{
		"BenchmarkDotNet CSV with decimal commas and benchmarks that look alike",
		"Target_Type;Target_Method;Params;Measurement_LaunchIndex;Measurement_IterationMode;Measurement_IterationIndex;Measurement_Nanoseconds;Measurement_Operations\n" +
			"T;M;A=Int32[3];1;MainTarget;1;4,5;1\nT;M;A=Int32[3];1;MainTarget;2;5;1\nT;M;A=Int32[3];1;MainTarget;1;70;1\n",
		"T.M A=Int32[3]@dotnet [4.5 5]; T.M A=Int32[3] entry=2@dotnet [70]",
	},
	{
		"Go runs are processes and repeats are samples",
		"pkg: p\nBenchmarkA/x/n=1,2-8 \t10\t1 ns/op\nBenchmarkA/x/n=1,2-8 \t10\t2 ns/op\nPASS\npkg: p\nBenchmarkA/x/n=1,2-8 \t10\t3 ns/op\n",
		"p.A/x n=1,2@go [1 2] [3]",
	},
	{"Go with -cpu 1,2", "BenchmarkA 1 4 ns/op\nBenchmarkA-2 1 2 ns/op\n", "A@go [4]; A-2@go [2]"},
	{"Go on one CPU", "BenchmarkAdd-1 1 4 ns/op\nBenchmarkAdd-10 1 2 ns/op\n", "Add-1@go [4]; Add-10@go [2]"},
	{"Go with prints", "BenchmarkA-2 \tn: 1\n3 4 apples\nn: 9\ndone      10\t 5 ns/op\nBenchmarkA-2 \tn: 8\n      10\t 6 ns/op\n", "A@go [5 6]"},
	{"Go with prints under -v", "BenchmarkA\nn: 9\nBenchmarkA-2 \t9\t5 ns/op\nn: 8\nBenchmarkA-2 \t8\t6 ns/op\n", "A@go [5 6]"},
	{"Go under two configurations", "commit: a\nBenchmarkA 1 1 ns/op\ncommit: b\nBenchmarkA 1 2 ns/op\n", "A commit=a@go [1]; A commit=b@go [2]"},
	{"Go without a time", "BenchmarkA 1 3 hits/op\nBenchmarkB 1 2 ns/op\n", "A@go skipped: it reports no ns/op; B@go [2]"},
	{
		"Go failing after good repeats",
		"BenchmarkA/b-2 \t1\t2 ns/op\nBenchmarkA/b-2 \t--- FAIL: BenchmarkA/b-2\n    a_test.go:9: broke\n--- FAIL: BenchmarkA\nFAIL\nFAIL\tp\t1s\n",
		"A/b@go failed: a_test.go:9: broke",
	},
	{"Go panicking", "BenchmarkA-2 \t1\t2 ns/op\nBenchmarkB-2 \tpanic: oh\nexit status 2\nFAIL\tp\t1s\n", "A@go [2]; B@go failed: panic: oh"},
	{"Go panicking unnamed", "BenchmarkA 1 2 ns/op\npanic: oh\nFAIL\tp\t1s\n", "A@go [2]; go test failed in p, so benchmarks may be missing: panic: oh"},
	{"Go from PowerShell", utf16("BenchmarkA-2 \t1\t2 ns/op\r\n"), "A@go [2]"},
	{
		"Go events of two packages, split within lines",
		`{"Action":"output","Package":"p","Output":"BenchmarkA-2 \t"}` + "\n" + `{"Action":"output","Package":"q","Output":"BenchmarkA-2 \t1\t7 ns/op\n"}` + "\n" +
			`{"Action":"output","Package":"p","Output":"1\t5 ns/op\n"}`,
		"p.A@go [5]; q.A@go [7]",
	},
	{
		"hyperfine with ignored failures",
		`{"results":[{"command":"a 1","parameters":{"n":"1"},"times":[1e-6,2e-6],"exit_codes":[0,0]},{"command":"b","times":[1,1,1],"exit_codes":[0,1,null]}]}`,
		"a 1 n=1@command [1000] [2000]; b@command failed: 2 of its 3 runs did not exit with status 0; if that is expected, use orchestrate import --ignore-failure",
	},
	{"pyperf", `{"benchmarks":[{"runs":[{"warmups":[[1,9]]},{"values":[1e-6]}]}],"metadata":{"name":"t","loops":4}}`, "t@python [1000]"},
	{"samples in any order", "NS per op,Process,Runtime,Benchmark\n1,a,go,x\n5,1,java,x\n2,b,go,x\n3,a,go,x\n", "x@go [1 3] [2]; x@java [5]"},
	{
		"samples from a spreadsheet",
		"\ufeffsep=;\r\nMy samples;;;\r\n\r\nbenchmark;runtime;process;ns_per_op;\r\n'=x; go ;1;1,234;\r\n;;;\r\n'=x;go;1;2,5\r\n",
		"=x@go [1.234 2.5]",
	},
	{"samples with an edited time", "benchmark,runtime,process,ns_per_op,ops,elapsed_ns\nx,go,1,7,2,100\n", "x@go [7]"},
	{"samples that are all zero", header + "x,go,1,0\ny,go,1,1\n", "x@go skipped: every sample is 0, so it was too quick for its harness to time; y@go [1]"},
}

func TestReadable(t *testing.T) {
	for _, c := range readable {
		t.Run(c.name, func(t *testing.T) {
			if got := outline(mustImport(t, nil, write(t, "input", c.content))); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

var refused = []struct{ content, want string }{
	{"", "it is empty"},
	{"Dear reader,\n", "not a report or a file that can be imported"},
	{"\x1f\x8b\x08", "cannot be read to its end"},
	{"[" + jmhEntry(`"mode":"avgt"`, "ns/op", `"rawData":[[1,"NaN"]]`) + "]", "p.A.run: process 1: sample 2 took NaN"},
	{"[" + jmhEntry(`"mode":"thrpt"`, "ops/s", `"rawData":[[0]]`) + "]", "took +Inf"},
	{"[" + jmhEntry(`"mode":"avgt"`, "B/op", `"rawData":[[1]]`) + "]", `"B/op" is not a time`},
	{"[" + jmhEntry(`"mode":"avgt"`, "ns/op", `"score":1`) + "]", "no raw samples"},
	{"[\n" + jmhEntry(`"mode":"avgt"`, "ns/op", "\n\"rawData\":[[1"), "line 3: the JSON is cut short"},
	{"[\n" + jmhEntry(`"threads":"two"`, "ns/op", `"score":1`) + "]", "line 2: /0/threads"},
	{`"Benchmark","Mode","Threads","Score"`, "-rf json"},
	{"Method,Job,Mean\n", "--exporters fulljson"},
	{`{"mean":{"confidence_interval":{},"point_estimate":1}}`, "a part of criterion's results"},
	{`{"sampling_mode":"Linear","iters":[1],"times":[9]}`, "a part of criterion's results"},
	{`{"group_id":"sort","function_id":null}`, "a part of criterion's results"},
	{`{"numTotalTestSuites":1,"testResults":{"sort":[{"hz":1}]}}`, "run vitest bench with --outputJson"},
	{"command,mean,stddev\n", "--export-json"},
	{"benchmark,runtime,time_ns\n", "--format samples"},
	{"{\"Action\":\"start\"}\n{\"Action\":\"out", "line 2: the event is cut short"},
	{strings.ReplaceAll(header+"x,go,1,1\n", "\n", "\r"), "carriage return alone"},
	{header, "holds no benchmarks"},
	{"benchmark,runtime,ns_per_op\n", "must name the columns benchmark, runtime, process, ns_per_op"},
	{"benchmark,runtime,process,ns_per_op,ns_per_op\n", "two columns"},
	{"title\n" + header + "x,go,1,fast\n", `line 3: ns_per_op is "fast"`},
	{header + "x,go,1,-1\n", "line 2: ns_per_op is -1"},
	{header + "x,go,1,NaN\n", "line 2: ns_per_op is NaN"},
	{header + "x,go,1,1,5\n", "line 2: the row has 5 cells"},
	{header + "x,go,,1\n", "line 2: process is empty"},
	{header + "\xe9,go,1,1\n", "CSV UTF-8"},
	{header + "x,go,1,\"1,234\"\n", "line 2: 1,234 may be a fraction"},
	{header + "x,go,1,\"1,234\"\nx,go,1,99.5\n", "line 2 has 1,234 but line 3 has 99.5"},
	{"benchmark;runtime;process;ns_per_op\nx;go;1;1.234\n", "line 2: 1.234 may be a fraction"},
	{"benchmark,runtime,process,ns_per_op,ops\nx,go,1,1,5\nx,go,1,1,\n", "line 3: ops is empty in only some rows"},
	{"benchmark,runtime,process,ns_per_op,group\nx,go,1,1,a\nx,go,1,1,b\n", "line 3: x is in the group"},
	{"benchmark,runtime,process,ns_per_op,params\nx,go,1,1,big\n", `line 2: params is "big"`},
}

func TestRefused(t *testing.T) {
	for _, c := range refused {
		_, err := Import([]string{write(t, "input.dat", c.content)}, Options{})
		wantError(t, err, "input.dat: ", c.want)
	}
}

func TestFilePastTheLimitIsNotRead(t *testing.T) {
	path := write(t, "huge.csv", header)
	if err := os.Truncate(path, maxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	_, err := Import([]string{path}, Options{})
	wantError(t, err, "limit of 4 GiB")
}

func TestSeveralFiles(t *testing.T) {
	before, after := write(t, "old.txt", "BenchmarkA 1 1 ns/op\n"), write(t, "new.txt", "BenchmarkA 1 2 ns/op\n")
	other, failed := write(t, "other.txt", "BenchmarkB 1 3 ns/op\n"), write(t, "failed.txt", "--- FAIL: BenchmarkA\n")
	two := write(t, "two.csv", header+"x,go,1,1\nx,java,1,2\n")
	for _, c := range []struct {
		paths, runtimes []string
		want            string
	}{
		{[]string{before, other}, nil, "A@go [1]; B@go [3]"},
		{[]string{before, after}, nil, "A@old [1]; A@new [2]"},
		{[]string{before, after}, []string{"x", "y"}, "A@x [1]; A@y [2]"},
		{[]string{before, after}, []string{"x"}, "A@x [1] [2]"},
		{[]string{before, failed, after}, []string{"x"}, "A@x failed: go test reported a failure"},
		{[]string{two}, []string{"ci"}, "x@ci/go [1]; x@ci/java [2]"},
	} {
		if got := outline(mustImport(t, c.runtimes, c.paths...)); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	_, err := Import([]string{before, before}, Options{Runtimes: []string{"x"}})
	wantError(t, err, "would count twice")
	_, err = Import([]string{before, after, other}, Options{Runtimes: []string{"x", "y"}})
	wantError(t, err, "2 runtime names for 3 files")
}
