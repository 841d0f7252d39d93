package node

import (
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

var typedProject = map[string]string{
	"node_modules/twice/package.json": `{"name": "twice", "version": "1.0.0"}`,
	"node_modules/twice/index.js":     `module.exports = (n) => 2 * n;`,

	"tsconfig.json":    "\ufeff{\r\n// A comment.\r\n\"extends\": \"./base.json\"}",
	"base.json":        `{"compilerOptions": {"paths": {"@lib/*": ["./lib/*"]}}}`,
	"lib/size.ts":      `export enum Size { Small = 1, Large = 100 } export interface Sized { size: Size }`,
	"lib/box/index.ts": `export class Box { constructor(public content: number) {} }`,
	"lib/fail.ts":      "interface Unused {\n  a: number;\n}\n\nexport function fail(): never {\n  throw new RangeError('no luck');\n}",
	"bench/data.json":  `{"extra": 1000}`,
	"bench/work.ts": `import twice from "twice";
import { Size, Sized } from "@lib/size";
import { Box } from "../lib/box";
import data from "./data.json";
export { fail } from "../lib/fail.js";
const sized: Sized = { size: Size.Large };
export const run = (n: number): number => twice(new Box(n).content) + sized.size + data.extra;
export const place = (): boolean => import.meta.url.endsWith("/bench/work.ts");`,
	"common.cts": `import { Size } from "./sizes.cjs"; export const run = (): number => Size.Small + require("twice")(2);`,
	"sizes.cts":  `export enum Size { Small = 1 }`,
	"broken.ts":  "export const a: number = 1;\nexport function (\n",
	"lost.ts":    "\nimport { a } from '@lib/lost';\nexport const run = () => a;",
}

func TestTypeScriptOnNode(t *testing.T) {
	for name, version := range map[string]string{"oldest": "20", "usual": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := adaptertest.Tree(t, typedProject)
			adaptertest.KeepsTree(t, dir)
			on := func(source, function string, params ...string) adaptertest.Contender {
				c := contender(Adapter, dir, source, function, params...)
				c.Runtime.Version = version
				return c
			}
			on("bench/work.ts", "run", "int:20").Returns(t, "int:1140")
			on("bench/work.ts", "place").Returns(t, "bool:true")
			on("common.cts", "run").Returns(t, "int:5")
			on("bench/work.ts", "fail").Fails(t, "RangeError: no luck", "fail.ts:6:9")
			on("broken.ts", "run").Fails(t, "broken.ts:2:17")
			on("lost.ts", "run").Fails(t, "lost.ts:2:19", "@lib/lost")
		})
	}
}

func TestTypeScriptIsCompiledAgainAfterAnEdit(t *testing.T) {
	dir := adaptertest.Tree(t, typedProject)
	work := contender(Adapter, dir, "bench/work.ts", "run", "int:20")
	work.Returns(t, "int:1140")
	adaptertest.Write(t, dir, map[string]string{"lib/size.ts": `export enum Size { Large = 200 }`})
	work.Returns(t, "int:1240")
}

func TestAScriptThatExportsNothing(t *testing.T) {
	onEachEngine(t, func(t *testing.T, adapter *adapters.Adapter, dir string) {
		contender(adapter, dir, "plain.js", "run", "int:20").Returns(t, "int:40")
		contender(adapter, dir, "bare.js", "run", "int:20").Returns(t, "int:22")
		contender(adapter, dir, "module.mjs", "Sum.run", "int:20").Returns(t, "int:21")
		contender(adapter, dir, "typed.ts", "run", "int:20").Returns(t, "int:60")
		contender(adapter, dir, "uses.ts", "run", "int:20").Returns(t, "int:19")
		contender(adapter, dir, "typed.ts", "fail").Fails(t, "no luck", "typed.ts:3")
		contender(adapter, dir, "plain.js", "rum").Fails(t, "defines no rum", "run")
	})
}
