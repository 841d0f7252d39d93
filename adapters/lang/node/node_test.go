package node

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/schema"
)

var samples = map[string]string{
	"package.json":                    `{"dependencies": {"twice": "1.0.0"}}`,
	"node_modules/twice/package.json": `{"name": "twice", "version": "1.0.0", "main": "index.js"}`,
	"node_modules/twice/index.js":     `module.exports = (n) => 2 * n;`,
	"common.js":                       `const twice = require("twice"); module.exports = Object.freeze({ run: (n) => twice(n) });`,
	"broken.mjs":                      "export const a = 1;\nexport function (\n",
	"helper.mjs":                      `export const offset = 1;`,
	"plain.js":                        "\ufeff// No export here.\r\nconst twice = require('twice');\r\nfunction run(n) { return twice(n); } // The end.",
	"bare.js":                         "const run = (n) => n + 2;",
	"module.mjs":                      "import { offset } from './helper.mjs';\nclass Sum { static run(n) { return n + offset; } }",
	"typed.ts":                        "type N = number;\nfunction run(n: N): N { return 3 * n; }\nfunction fail() { throw new Error('no luck'); }",
	"uses.ts":                         "import { step } from './step.ts';\nconst run = (n: number) => n - step;",
	"step.ts":                         "export const step: number = 1;",
	"work.mjs": `import twice from "twice";
import { offset } from "./helper.mjs";
export const run = (n) => twice(n) + offset;
export const later = (n) => new Promise((resolve) => setTimeout(resolve, 1, n));
export const next = (n) => n + 1n;
export class Shape { static sides = 4; static count() { return this.sides; } }
export function fail() { throw new RangeError("no luck"); }
const fourRoots = (x) => Math.sqrt(Math.sqrt(Math.sqrt(Math.sqrt(x))));
export const roots = (x) => fourRoots(fourRoots(fourRoots(x)));
export const bytes = (n) => new Uint8Array(n);
export const doubles = (n) => new Array(n).fill(0);
export function* lazy() { yield 1; }
export async function* lazier() { yield 1; }
let calls = 0;
export const fickle = () => (calls++ ? Promise.resolve(1) : 1);
export function collect() { gc(); }
export const abc = () => new TextEncoder().encode("-abc").subarray(1);
export const numbers = () => new Float64Array([1, -2, 3.0000000000000004]);
export const mixed = () => [1.5, true, null, "é", [new Int8Array([-1])]];
export const objects = () => [{}];
export function circle() { const list = []; list.push(list, list); return list; }`,
}

func contender(adapter *adapters.Adapter, dir, source, function string, params ...string) adaptertest.Contender {
	return adaptertest.Contender{
		Adapter:        adapter,
		Runtime:        adapters.Runtime{Adapter: adapter.Name},
		Implementation: &Implementation{adapters.Function{Source: adapters.Path(filepath.Join(dir, source)), Function: function}},
		Params:         adaptertest.Params(params...),
	}
}

func onEachEngine(t *testing.T, test func(t *testing.T, adapter *adapters.Adapter, dir string)) {
	for _, adapter := range []*adapters.Adapter{Adapter, Deno, Bun} {
		t.Run(adapter.Name, func(t *testing.T) {
			t.Parallel()
			dir := adaptertest.Tree(t, samples)
			adaptertest.KeepsTree(t, dir)
			test(t, adapter, dir)
		})
	}
}

func run(t *testing.T, process adapters.Process, ops int64) adapters.Batch {
	t.Helper()
	batch, err := process.Run(t.Context(), adapters.Request{Ops: ops})
	if err != nil {
		t.Fatal(err)
	}
	return batch
}

func TestModulesAndResults(t *testing.T) {
	onEachEngine(t, func(t *testing.T, adapter *adapters.Adapter, dir string) {
		contender(adapter, dir, "work.mjs", "run", "int:20").Returns(t, "int:41")
		contender(adapter, dir, "common.js", "run", "int:20").Returns(t, "int:40")
		contender(adapter, dir, "work.mjs", "Shape.count").Returns(t, "int:4")
		contender(adapter, dir, "work.mjs", "next", "int:9007199254740993").Returns(t, "int:9007199254740994")
		run(t, contender(adapter, dir, "work.mjs", "later", "float:0.5").Returns(t, "float:0.5"), 3)
	})
}

// The digests are those of docs/protocol.md, from sha256sum.
func TestByteArraysAndLists(t *testing.T) {
	onEachEngine(t, func(t *testing.T, adapter *adapters.Adapter, dir string) {
		contender(adapter, dir, "work.mjs", "abc").Returns(t, "bytes:3:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
		contender(adapter, dir, "work.mjs", "numbers").Returns(t, "list:3:b1a5545e21e67dddd4be992b7517f2f9573c67de6106f6af0cf4575c8d35b6ca")
		contender(adapter, dir, "work.mjs", "mixed").Returns(t, "list:5:49619f806f30ffa1d9a3cd9d817ad59c46346efa8d7b32deab238a79cff71255")
		contender(adapter, dir, "work.mjs", "objects").Returns(t, "")
		contender(adapter, dir, "work.mjs", "circle").Returns(t, "")
	})
}

func TestLibrariesAreThePackagesImported(t *testing.T) {
	contender(Adapter, adaptertest.Tree(t, samples), "work.mjs", "run").Uses(t, "twice 1.0.0")
}

func TestDenoProject(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{
		"deno.json":    `{"imports": {"answer": "./answer.ts"}}`,
		"answer.ts":    `export const answer: number = 42;`,
		"bench/run.ts": `import { answer } from "answer"; export const run = (): number => answer;`,
	})
	adaptertest.KeepsTree(t, dir)
	contender(Deno, dir, "bench/run.ts", "run").Returns(t, "int:42")
}

func TestMistakes(t *testing.T) {
	onEachEngine(t, func(t *testing.T, adapter *adapters.Adapter, dir string) {
		contender(adapter, dir, "work.mjs", "rum").Fails(t, "work.mjs exports no function rum", "run")
		contender(adapter, dir, "work.mjs", "run").Fails(t, "run takes 1 argument(s) but would get 0")
		contender(adapter, dir, "work.mjs", "fail", "int:1").Fails(t, "fail takes 0 argument(s) but would get 1")
		contender(adapter, dir, "work.mjs", "fail").Fails(t, "RangeError: no luck", "work.mjs:7")
		contender(adapter, dir, "broken.mjs", "run").Fails(t, "broken.mjs:")
	})
}

func TestWorkThatIsLeftUndone(t *testing.T) {
	onEachEngine(t, func(t *testing.T, adapter *adapters.Adapter, dir string) {
		contender(adapter, dir, "work.mjs", "lazy").Fails(t, "lazy returns a generator")
		contender(adapter, dir, "work.mjs", "lazier").Fails(t, "lazier returns a generator")
		_, err := contender(adapter, dir, "work.mjs", "fickle").Returns(t, "int:1").Run(t.Context(), adapters.Request{Ops: 3})
		adaptertest.WantError(t, err, "declare it async")
	})
}

func TestTheCompilerCannotRemoveTheWork(t *testing.T) {
	onEachEngine(t, func(t *testing.T, adapter *adapters.Adapter, dir string) {
		const ops = 200_000
		process := contender(adapter, dir, "work.mjs", "roots", "float:1e300").Start(t)
		fastest := math.Inf(1)
		for range 30 {
			fastest = min(fastest, run(t, process, ops).ElapsedNs/ops)
		}
		// Twelve square roots in a chain take far longer than this on any processor,
		// and a loop without them less.
		if fastest < 5 {
			t.Errorf("a call takes %.2f ns, so it was hoisted, folded or dropped", fastest)
		}
	})
}

func TestAllocationOnNode(t *testing.T) {
	dir := adaptertest.Tree(t, samples)
	// Beside their 8,000 bytes, both arrays have a header or two.
	for _, test := range []struct {
		function, param string
		ops             int64
		least, most     float64
	}{
		{"doubles", "int:1000", 640, 8000, 8400},
		{"bytes", "int:8000", 640, 8000, 8400},
		{"roots", "float:1e300", 200_000, 0, 0.1},
	} {
		process := contender(Adapter, dir, "work.mjs", test.function, test.param).Start(t)
		least := math.Inf(1)
		for range 30 {
			if bytes, known := run(t, process, test.ops).Readings[schema.AllocBytes]; known {
				least = min(least, bytes/float64(test.ops))
			}
		}
		if least < test.least || least > test.most {
			t.Errorf("%s allocates %v bytes a call, want %v to %v", test.function, least, test.least, test.most)
		}
	}
}

func TestCollectionsOnNode(t *testing.T) {
	batch := run(t, contender(Adapter, adaptertest.Tree(t, samples), "work.mjs", "collect").Start(t), 3)
	if count, pause := batch.Readings[schema.GCCount], batch.Readings[schema.GCPauseNs]; count != 3 || pause <= 0 || pause > batch.ElapsedNs {
		t.Errorf("three forced collections in %v ns gave %v", batch.ElapsedNs, batch.Readings)
	}
	if _, known := batch.Readings[schema.AllocBytes]; known {
		t.Error("allocation cannot be known when every call collects")
	}
}

func TestDigestFollowsImports(t *testing.T) {
	dir := adaptertest.Tree(t, samples)
	digest := func() string {
		program, err := contender(Adapter, dir, "work.mjs", "run").Build(t)
		if err != nil {
			t.Fatal(err)
		}
		return program.Build.Digest
	}
	before := digest()
	adaptertest.Write(t, dir, map[string]string{"helper.mjs": `export const offset = 2;`})
	if digest() == before {
		t.Error("the digest is the same after an imported module has changed")
	}
}
