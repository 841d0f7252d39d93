package jsbench

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/schema"
)

// spin takes 200 µs by the clock, which no load on the machine can shorten.
const spin = `function spin() { for (const end = performance.now() + 0.2; performance.now() < end; ); }
function fail() { throw new Error("no luck"); }
`

const tinybenchFile = spin + `
const first = new Bench().add("idle", () => {}).add("fails", fail);
first.run().then(async () => {
  console.table(first.table());
  const second = new Bench().add("spin", spin);
  await (second.runSync ?? second.run).call(second);
});`

const mitataFile = spin + `import { bench, group, run } from "mitata";
bench("idle", () => {});
bench("fails", fail);
group("slow", () => bench("spin", function* (state) { yield state.get("n") === 2 ? spin : fail; }).args("n", [1, 2]));
await run();
fail();`

// installPackages installs what a folder of testdata asks for.
func installPackages(t *testing.T, folder string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", folder))); err != nil {
		t.Fatal(err)
	}
	npm := exec.Command("npm", "ci", "--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts")
	npm.Dir = dir
	if printed, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("npm ci: %v\n%s", err, printed)
	}
	return filepath.Join(dir, "node_modules")
}

// project links an installed package into a new tree, as pnpm and --against do.
func project(t *testing.T, library, installed string, files map[string]string) string {
	t.Helper()
	dir := adaptertest.Tree(t, files)
	if err := errors.Join(os.Mkdir(filepath.Join(dir, "node_modules"), 0o750), os.Symlink(installed, filepath.Join(dir, "node_modules", library))); err != nil {
		t.Fatal(err)
	}
	adaptertest.KeepsTree(t, dir)
	return dir
}

func implementationOf(adapter *adapters.Adapter, i Implementation) any {
	if adapter == Vitest {
		return &VitestImplementation{Implementation: i}
	}
	return &i
}

func contender(adapter *adapters.Adapter, source, benchmark string, native bool, params ...schema.Param) adaptertest.Contender {
	i := Implementation{Source: adapters.Path(source), Native: native, Selection: driver.Selection{Benchmark: benchmark}}
	return adaptertest.Contender{Adapter: adapter, Implementation: implementationOf(adapter, i), Params: params}
}

// step runs batches in one process, and returns the last and all that was printed.
func step(t *testing.T, c adaptertest.Contender, batches ...int64) (batch adapters.Batch, printed string) {
	t.Helper()
	program, err := c.Build(t)
	if err != nil || program.Launch == nil || !program.NoResult || len(program.Notes) > 0 {
		t.Fatalf("not stepped: %v %v", program.Notes, err)
	}
	process, err := program.Launch(t.Context(), adapters.Launch{})
	if failure, ok := errors.AsType[*adapters.Failure](err); ok {
		t.Fatal(err, failure.Output)
	} else if err != nil {
		t.Fatal(err)
	}
	defer func() { printed = process.Close().Output }()
	for _, ops := range batches {
		if batch, err = process.Run(t.Context(), adapters.Request{Ops: ops}); err != nil {
			t.Fatal(err)
		}
	}
	return batch, ""
}

// wantSpin allows for load, but not for a mistaken unit.
func wantSpin(t *testing.T, ns float64) {
	t.Helper()
	if ns < 199e3 || ns > 199e6 {
		t.Errorf("a call of 200 µs took %v ns", ns)
	}
}

func wantPrinted(t *testing.T, printed, want string) {
	t.Helper()
	if !strings.Contains(printed, want) {
		t.Errorf("%q was not printed:\n%s", want, printed)
	}
}

// fallsBack checks the reason, and returns the samples of the library's own loop.
func fallsBack(t *testing.T, c adaptertest.Contender, reason string) schema.Samples {
	t.Helper()
	program, err := c.Build(t)
	if err != nil || program.Launch != nil || !strings.Contains(program.OwnLoop.Reason, reason) {
		t.Fatalf("want the own loop because of %q, got %v %v", reason, program.OwnLoop, err)
	}
	driven, err := program.OwnLoop.Drive(t.Context(), effort)
	if err != nil {
		t.Fatal(err)
	}
	return driven.Process.Samples
}

var effort = adapters.Effort{Settings: schema.Settings{Samples: 5, MinSamples: 20}, WarmupTime: time.Millisecond, MeasureTime: 5 * time.Millisecond}

func drive(t *testing.T, c adaptertest.Contender) (adapters.Driven, error) {
	t.Helper()
	program, err := c.Build(t)
	if err != nil {
		return adapters.Driven{}, err
	}
	if len(program.Notes) > 0 {
		t.Errorf("native: true gave the notes %v", program.Notes)
	}
	return program.OwnLoop.Drive(t.Context(), effort)
}

func list(t *testing.T, adapter *adapters.Adapter, source string) []string {
	t.Helper()
	node, err := adapter.Find(t.Context(), adapters.Runtime{})
	if err != nil {
		t.Fatal(err)
	}
	listed, err := adapter.List(t.Context(), adapters.Job{Toolchain: node, Implementation: implementationOf(adapter, Implementation{Source: adapters.Path(source)})})
	if err != nil {
		t.Fatal(err)
	}
	var titles []string
	for _, benchmark := range listed {
		titles = append(titles, strings.TrimSpace(benchmark.Name+" "+benchmark.Params.String()))
	}
	return titles
}

func TestRealPackages(t *testing.T) {
	t.Parallel()
	packages := installPackages(t, "")
	t.Run("tinybench", func(t *testing.T) { testTinybench(t, packages) })
	t.Run("mitata", func(t *testing.T) { testMitata(t, packages) })
	t.Run("company", func(t *testing.T) { testCompany(t, packages) })
	tinybenchTitles := []string{"idle", "fails", "spin"}
	for _, test := range []struct {
		adapter                     *adapters.Adapter
		folder, version, file, text string
		titles                      []string
		params                      schema.Params
	}{
		{Tinybench, "tinybench2", "tinybench 2.9.0", "b.cjs", `const { Bench } = require("tinybench");` + tinybenchFile, tinybenchTitles, nil},
		{Tinybench, "tinybench2", "tinybench 2.9.0", "b.mjs", `import { Bench } from "tinybench";` + tinybenchFile, tinybenchTitles, nil},
		{Tinybench, "tinybench4", "tinybench 4.1.0", "b.mjs", `import { Bench } from "tinybench";` + tinybenchFile, tinybenchTitles, nil},
		{Tinybench, "tinybench6", "tinybench 6.2.6", "b.mjs", `import { Bench } from "tinybench";` + tinybenchFile, tinybenchTitles, nil},
		{Mitata, "mitata", "mitata 1.0.34", "b.mjs", mitataFile, []string{"idle", "fails", "spin n=1", "spin n=2", "rest of b.mjs"}, schema.Params{formats.Param("n", "2")}},
	} {
		t.Run(test.folder+" "+test.file, func(t *testing.T) {
			t.Parallel()
			dir := project(t, test.adapter.Name, filepath.Join(packages, test.folder), map[string]string{test.file: test.text})
			source := filepath.Join(dir, test.file)
			if diff := cmp.Diff(test.titles, list(t, test.adapter, source)); diff != "" {
				t.Error(diff)
			}
			_, err := drive(t, contender(test.adapter, source, "fails", true))
			adaptertest.WantError(t, err, "no luck", test.file+":2")
			contender(test.adapter, source, "fails", false).Fails(t, "no luck", test.file+":2")

			batch, _ := step(t, contender(test.adapter, source, "spin", false, test.params...), 5)
			wantSpin(t, batch.ElapsedNs/5)

			driven, err := drive(t, contender(test.adapter, source, "spin", true, test.params...))
			if err != nil {
				t.Fatal(err)
			}
			samples, count := driven.Process.Samples, 0.0
			for i := range samples.Len() {
				count += samples.WeightAt(i)
			}
			// A mistaken unit would be off by a factor of 1,000, and trimming would leave 16 samples.
			if fastest := samples.NsPerOp(0); fastest < 199e3 || fastest > 199e6 || count < 20 || driven.HarnessVersion != test.version {
				t.Errorf("%s gave %v samples, the fastest of %v ns", driven.HarnessVersion, count, fastest)
			}
		})
	}
}

func TestWhatCannotRunSaysWhatToDo(t *testing.T) {
	for _, test := range []struct {
		adapter *adapters.Adapter
		source  string
		files   map[string]string
		want    string
	}{
		{Mitata, "b.mjs", nil, "mitata is not installed; run npm install in "},
		{Vitest, "packages/a/b.bench.ts", map[string]string{"pnpm-lock.yaml": ""}, "vitest is not installed; run pnpm install in "},
		{Tinybench, "b.mjs", map[string]string{".pnp.cjs": ""}, "YARN_NODE_LINKER=node-modules"},
		{Mitata, "b.mjs", map[string]string{"node_modules/mitata/package.json": `{"version": "0.1.14"}`}, "uses mitata 0.1.14, and orchestrate can run version 1;"},
		{Vitest, "b.bench.ts", map[string]string{"node_modules/vitest/package.json": `{"version": "99.0.0"}`}, "can run version 1 to 5"},
		{Tinybench, "b.mjs", map[string]string{"node_modules/tinybench/package.json": `{"version": "4.0.0"}`}, "it imports something that is missing: run npm install"},
	} {
		dir := adaptertest.Tree(t, map[string]string{test.source: `import "./dist/index.js";`})
		adaptertest.Write(t, dir, test.files)
		contender(test.adapter, filepath.Join(dir, test.source), "any", false).Fails(t, test.want)
	}
}
