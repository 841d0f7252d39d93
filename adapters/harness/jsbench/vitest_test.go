package jsbench

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/harness/driver/drivertest"
)

var vitestProject = map[string]string{
	"package.json": `{"type": "module"}`,
	"vitest.config.ts": `import { defineConfig } from "vitest/config";
import { fileURLToPath } from "node:url";
export default defineConfig({
  resolve: { alias: { "@lib": fileURLToPath(new URL("./src", import.meta.url)) } },
  test: {
    pool: "forks", environment: "./web-like.mjs", setupFiles: ["./setup.ts"], globalSetup: ["./global.ts"],
    benchmark: { outputJson: "results.json", outputFile: "results.txt", reporters: ["verbose"] },
  },
});`,
	// As with jsdom, Vite then refuses to load files from outside the project.
	"web-like.mjs": `export default { name: "web-like", transformMode: "web", viteEnvironment: "client", setup: () => ({ teardown() {} }) };`,
	"setup.ts":     `Object.assign(globalThis, { prepared: true });`,
	"global.ts":    `export function teardown() { console.log("global teardown"); }`,
	"src/spin.ts": `const LENGTH_MS: number = 0.2;
export function spin(): void { for (const end = performance.now() + LENGTH_MS; performance.now() < end; ); }`,
	"src/other.bench.ts": `throw new Error("another file ran");`,
	"src/[a].bench.ts": `import { bench, describe, expect } from "vitest";
import { writeSync } from "node:fs";
import { spin } from "@lib/spin";
describe("outer", () => describe.each([1, 2])("size %i", () => {
  let calls = 0;
  bench("spin", () => { calls++; spin(); }, {
    setup() { expect((globalThis as any).prepared).toBe(true); },
    teardown(_, mode) { writeSync(1, mode + " ended after " + calls + "\n"); },
  });
}));
bench.skip("skipped", () => {});
bench("fails", () => { throw new Error("no luck"); });
bench("clock", () => {}, { now: Date.now });`,
	"src/broken.bench.ts": `import "not-installed";`,
}

func TestVitest(t *testing.T) {
	t.Parallel()
	for folder, version := range map[string]string{"vitest1": "vitest 1.6.1", "vitest4": "vitest 4.1.12"} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			dir := project(t, "vitest", filepath.Join(installPackages(t, folder), "vitest"), vitestProject)
			source := filepath.Join(dir, "src", "[a].bench.ts")
			if diff := cmp.Diff([]string{"outer/size 1/spin", "outer/size 2/spin", "fails", "clock"}, list(t, Vitest, source)); diff != "" {
				t.Error(diff)
			}

			// One call warms up, one is the protocol's first, and five are the batch.
			batch, printed := step(t, contender(Vitest, source, "outer/size 2/spin", false), 5)
			wantSpin(t, batch.ElapsedNs/5)
			wantPrinted(t, printed, "warmup ended after 1\nrun ended after 7\n")
			wantPrinted(t, printed, "global teardown")

			driven, err := drive(t, contender(Vitest, source, "outer/size 1/spin", true))
			if err != nil || driven.HarnessVersion != version {
				t.Fatal(driven.HarnessVersion, err)
			}
			wantSpin(t, driven.Process.Samples.NsPerOp(0))

			if program, err := contender(Vitest, source, "clock", false).Build(t); err != nil || program.Launch != nil || program.OwnLoop.Reason == "" {
				t.Errorf("a clock of its own gave %v %v", program.Notes, err)
			}
			contender(Vitest, source, "fails", false).Fails(t, "no luck", "[a].bench.ts")
			contender(Vitest, filepath.Join(dir, "src", "broken.bench.ts"), "any", false).Fails(t, "not-installed", "run npm install")
		})
	}
}

// twoProjects run one file with different code, and with a flag that only a whole process can have.
const twoProjects = `const project = (name, LOSSY) => ({ define: { LOSSY }, test: { name, pool: "forks", execArgv: ["--allow-natives-syntax"] } });
export default { test: { projects: [project("sound", false), project("lossy", true)] } };`

const conformingHelpers = `let calls = 0;
const native = new Function("return %IsSmi(1)");
function save() { if (++calls > 4 && LOSSY) void Promise.reject(new Error("a write was lost")); return native(); }
`

func TestVitestAnswersAsItself(t *testing.T) {
	t.Parallel()
	for folder, c := range map[string]struct {
		node, file string
		titles     []string
	}{
		"vitest4": {"", `import { bench } from "vitest"; bench("save", save);`, []string{"save"}},
		"vitest5": {"22", `import { describe, expect, test } from "vitest";
describe("store", () => test("a (b)", async ({ bench }) => {
  const results = await bench.compare(bench("save", { writeResult: "saved.json" }, save), bench("own", () => ({ overriddenDuration: 1 })));
  expect(results.get("save")).toBeFasterThan(results.get("own"));
  expect(results.get("save").latency.mean).toBeLessThan(0.5);
}));
test("checks", async ({ bench }) => { let n = 0; await bench("count", () => n++).run(); expect(n, "too many").toBeLessThan(4); });
test("broken", () => { throw new Error("no fixture"); });`, []string{"save", "own", "count", "broken"}},
	} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			dir := project(t, "vitest", filepath.Join(installPackages(t, folder), "vitest"), map[string]string{
				"package.json": `{"type": "module"}`, "vitest.config.js": twoProjects, "a.bench.js": conformingHelpers + c.file,
			})
			suite := drivertest.New(t, Vitest, implementationOf(Vitest, Implementation{Source: adapters.Path(filepath.Join(dir, "a.bench.js"))}))
			var err error
			if suite.Job.Toolchain, err = Vitest.Find(t.Context(), adapters.Runtime{Version: c.node}); err != nil {
				t.Fatal(err)
			}
			var titles []string
			for _, title := range c.titles {
				titles = append(titles, title+" project=lossy", title+" project=sound")
			}
			listed := suite.Lists(t, titles...)
			if exit := listed["save project=sound"].Step(t); exit.Err != nil {
				t.Error(exit.Err, exit.Output)
			}
			failsWith(t, listed["save project=lossy"].Step(t), "a write was lost")
			if folder == "vitest4" {
				return
			}
			failsWith(t, listed["count project=sound"].Step(t), "too many")
			if driven, err := listed["own project=sound"].Try(t); err != nil || driven.Process.Samples.NsPerOp(0) != 1e6 {
				t.Errorf("got %+v and %v, want the 1 ms that it reports", driven, err)
			}
			_, err = listed["broken project=sound"].Try(t)
			adaptertest.WantError(t, err, "no fixture")
		})
	}
}

func failsWith(t *testing.T, exit adapters.Exit, want string) {
	t.Helper()
	if exit.Err == nil {
		t.Errorf("it ended well, want %q", want)
	}
	wantPrinted(t, exit.Output, want)
}
