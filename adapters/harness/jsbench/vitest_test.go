package jsbench

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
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
