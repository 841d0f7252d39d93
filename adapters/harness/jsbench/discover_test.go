package jsbench

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func TestDiscover(t *testing.T) {
	const (
		tinybench = "import {\r\n  Bench,\r\n} from 'tinybench'\r\nawait new Bench().add('a', f).run()\r\n"
		mitata    = `import { bench, run } from "mitata"; bench("a", f); await run();`
		vitest    = `import { describe, bench } from "vitest"; bench("a", f);`
	)
	dir := adaptertest.Tree(t, map[string]string{
		"package.json": `{"devDependencies": {"vitest": "4"}}`,

		"speed.mjs":                 "\ufeff" + tinybench,
		"packages/old/package.json": `{}`,
		"packages/old/time.cjs":     `const { Bench } = require("tinybench"); new Bench().add("a", f).runSync();`,
		// A shared helper is not run, and the file that uses it is.
		"bench/helper.ts": "import { Bench } from 'tinybench'\nexport const time = (name, f) => new Bench().add(name, f).run()",
		"bench/parse.ts":  `import { time } from "./helper.js"; await time("a", f);`,
		// The file that calls run stands for those that only declare.
		"perf/index.mjs": `import { run } from "mitata";` + "\nimport './part.mjs';\nawait run();",
		"perf/part.mjs":  `import { bench } from "mitata"; bench("a", f);`,
		"src/a.bench.ts": vitest,
		"src/b.bench.js": `import { declare } from "./shared.js"; declare("a");`,
		"src/shared.js":  "import { bench } from 'vitest';\nexport const declare = (name) => bench(name, f);",
		"src/c.ts":       "export const f = 1;\nif (import.meta.vitest) {\n  const { bench } = import.meta.vitest;\n  bench('a', f);\n}",
		"src/d.bench.ts": mitata,
		"src/e.bench.ts": `test("a", async ({ expect, bench }) => { await bench("b", f).run(); });`,

		"packages/new/package.json":    `{"scripts": {"test": "vitest -c test.config.ts", "speed": "tsc && vitest bench --config=speed.config.ts"}}`,
		"packages/new/test.config.ts":  "",
		"packages/new/speed.config.ts": "",
		"packages/new/speed.ts":        vitest,

		"src/deploy.ts":               `import { time } from "../bench/helper"; dropDatabase();`,
		"src/types.ts":                `import type { Bench } from "tinybench"; queue.add(1); queue.run();`,
		"src/comment.js":              "/*\nimport { Bench } from 'tinybench'\n*/\n// require('tinybench')\nqueue.add(1); queue.run();",
		"src/a.test.ts":               tinybench,
		"src/own.bench.ts":            `import { bench } from "another"; bench("a", f);`,
		"src/plain.bench.ts":          `import { it } from "vitest"; it("a", f);`,
		"bench/cleanup.mjs":           `removeEverything();`,
		"dist/speed.mjs":              tinybench,
		".cache/speed.mjs":            tinybench,
		"node_modules/x/bench/run.js": mitata,
	})
	adaptertest.KeepsTree(t, dir)
	type keys = map[string]any
	for adapter, want := range map[*adapters.Adapter][]keys{
		Tinybench: {{"source": "bench/parse.ts"}, {"source": "packages/old/time.cjs", "dir": "packages/old"}, {"source": "speed.mjs"}},
		Mitata:    {{"source": "perf/index.mjs"}, {"source": "src/d.bench.ts"}},
		Vitest: {
			{"source": "packages/new/speed.ts", "dir": "packages/new", "config": "packages/new/speed.config.ts"},
			{"source": "src/a.bench.ts"}, {"source": "src/b.bench.js"}, {"source": "src/c.ts"}, {"source": "src/e.bench.ts"},
		},
	} {
		found, err := adapter.Discover(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		var got []keys
		for _, f := range found {
			got = append(got, f.Keys)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", adapter.Name, diff)
		}
	}
}
