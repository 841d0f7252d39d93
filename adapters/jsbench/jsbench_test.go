package jsbench

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/formats"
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

func installPackages(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	npm := exec.Command("npm", "ci", "--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts")
	npm.Dir = dir
	if printed, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("npm ci: %v\n%s", err, printed)
	}
	return filepath.Join(dir, "node_modules")
}

func contender(adapter *adapters.Adapter, source, benchmark string, params schema.Params) adaptertest.Contender {
	implementation := &Implementation{Source: adapters.Path(source), Selection: driver.Selection{Benchmark: benchmark}}
	return adaptertest.Contender{Adapter: adapter, Implementation: implementation, Params: params}
}

func drive(t *testing.T, c adaptertest.Contender) (adapters.Driven, error) {
	t.Helper()
	program, err := c.Build(t)
	if err != nil {
		return adapters.Driven{}, err
	}
	effort := adapters.Effort{Settings: schema.Settings{Samples: 5, MinSamples: 20}, WarmupTime: time.Millisecond, MeasureTime: 5 * time.Millisecond}
	return program.Drive(t.Context(), effort)
}

func list(t *testing.T, adapter *adapters.Adapter, source string) []string {
	t.Helper()
	node, err := adapter.Find(t.Context(), adapters.Runtime{})
	if err != nil {
		t.Fatal(err)
	}
	listed, err := adapter.List(t.Context(), adapters.Job{Toolchain: node, Implementation: &Implementation{Source: adapters.Path(source)}})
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
	packages := installPackages(t)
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
			dir := adaptertest.Tree(t, map[string]string{test.file: test.text})
			if err := os.CopyFS(filepath.Join(dir, "node_modules", test.adapter.Name), os.DirFS(filepath.Join(packages, test.folder))); err != nil {
				t.Fatal(err)
			}
			adaptertest.KeepsTree(t, dir)
			source := filepath.Join(dir, test.file)
			if diff := cmp.Diff(test.titles, list(t, test.adapter, source)); diff != "" {
				t.Error(diff)
			}
			_, err := drive(t, contender(test.adapter, source, "fails", nil))
			adaptertest.WantError(t, err, "no luck", test.file+":2")

			driven, err := drive(t, contender(test.adapter, source, "spin", test.params))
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

func TestMissingPackage(t *testing.T) {
	source := filepath.Join(adaptertest.Tree(t, map[string]string{"b.mjs": mitataFile}), "b.mjs")
	_, err := drive(t, contender(Mitata, source, "idle", nil))
	adaptertest.WantError(t, err, "mitata is not installed; run npm install")
}
