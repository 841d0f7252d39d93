package benchmarkdotnet

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"
)

func TestDiscover(t *testing.T) {
	const refers = `<PackageReference Include="BenchmarkDotNet" />`
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"App.csproj":                   refers, // its only benchmarks belong to the projects below it
		"bench/Bench.csproj":           refers,
		"bench/deep/Sort.cs":           "class Sort {\r\n  [Arguments(1), Benchmark(Baseline = true)]\r\n}",
		"fs/Fs.fsproj":                 "",
		"fs/Sort.fs":                   "open BenchmarkDotNet.Attributes\n[<Benchmark>]",
		"perf/Directory.Build.props":   refers,
		"perf/json/Json.csproj":        "",
		"perf/json/Parse.cs":           "[Benchmark] public void Parse() {}",
		"perf/shared/Shared.csproj":    "",
		"perf/shared/Data.cs":          "// [Benchmark]\n[BenchmarkCategory(\"x\")]",
		"perf/shared/obj/Generated.cs": "[Benchmark]",
		"other/Other.csproj":           "",
		"other/Own.cs":                 "[Benchmark]",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	found, err := Adapter.Discover(t.Context(), dir)
	want := "[{Bench map[project:bench/Bench.csproj]} {Fs map[project:fs/Fs.fsproj]} {Json map[project:perf/json/Json.csproj]}]"
	if got := fmt.Sprint(found); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}
