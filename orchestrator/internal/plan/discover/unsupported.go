package discover

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

const (
	cppFile    = `\.(cc|cpp|cxx|h|hpp)$`
	asFunction = "measure the code as a plain function"
	asCommand  = "time its program with orchestrate exec"
)

// unsupported are harnesses that no adapter takes, each known by a file's name and content.
var unsupported = []struct{ harness, file, content, instead string }{
	{"Catch2", cppFile, `\bBENCHMARK(_ADVANCED)?\(\s*"`, asFunction},
	{"nanobench", cppFile, `\bnanobench::`, asFunction},
	{"Celero", cppFile, `<celero/`, asFunction},
	{"Folly", cppFile, `<folly/Benchmark\.h>`, asFunction},
	{"Google Benchmark without CMake", cppFile, `\bbenchmark::State\s*&`, "import what --benchmark_out writes"},
	{"iai or gungraun", `\.rs$`, `\b(iai|iai_callgrind|gungraun)::`, asFunction},
	{"bencher", `\.rs$`, `\bbenchmark_main!`, asFunction},
	{"#[bench] outside benches/", `\.rs$`, `(?m)^\s*#\[bench]`, asFunction},
	{"airspeed velocity", `\basv\.conf\.jsonc?$`, ``, asFunction},
	{"pyperf", `\.py$`, `\bpyperf\.Runner\(`, "import what -o writes"},
	{"Benchmark.js", `\.[cm]?[jt]s$`, `\bBenchmark\.Suite\b`, asFunction},
	{"Deno.bench", `\.[cm]?[jt]s$`, `\bDeno\.bench\(`, asFunction},
	{"kotlinx-benchmark", `\.kt$`, `\bkotlinx\.benchmark\b`, asFunction},
	{"benchmark-ips", `\.rb$`, `\bBenchmark\.ips\b`, asCommand},
	{"BenchmarkTools.jl", `\.jl$`, `\bBenchmarkTools\b`, asCommand},
	{"PHPBench", `\bphpbench\.json`, ``, asCommand},
}

// otherHarness names a harness that a project uses in vain, or is nil.
func otherHarness(ctx context.Context, dir string) error {
	names, _ := walk.Files(ctx, dir, "target", "build", "third_party")
	for _, other := range unsupported {
		isNamed, holds := regexp.MustCompile(other.file), regexp.MustCompile(other.content)
		for _, name := range names {
			if !isNamed.MatchString(name) {
				continue
			}
			if text, err := os.ReadFile(filepath.Join(dir, name)); err == nil && holds.Match(text) {
				return fmt.Errorf("%w that can be run: %s is for %s, which is not supported; %s", ErrNone, filepath.Join(dir, name), other.harness, other.instead)
			}
		}
	}
	return nil
}
