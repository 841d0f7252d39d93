package node

import (
	"fmt"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/schema"
)

// The setup stops every clock and timer, as libraries of fake timers do.
const stoppedClock = `import timers from "node:timers";
import promises from "node:timers/promises";
export function freeze() {
  performance.now = Date.now = () => 0;
  process.cpuUsage = () => ({ user: 0, system: 0 });
  globalThis.setImmediate = timers.setImmediate = process.nextTick = () => {};
  promises.setImmediate = () => new Promise(() => {});
}
export const run = () => Array.from({ length: 100000 }, Math.sqrt).length;`

func TestFakeTimersDoNotReachTheHarness(t *testing.T) {
	c := contender(Adapter, adaptertest.Tree(t, map[string]string{"frozen.mjs": stoppedClock}), "frozen.mjs", "run")
	c.Implementation.(*Implementation).Setup = "freeze"
	batch, err := c.Returns(t, "int:100000").Run(t.Context(), adapters.Request{Ops: 20})
	if err != nil || batch.ElapsedNs <= 0 || batch.Readings[schema.CPUNs] <= 0 {
		t.Errorf("got %+v and %v, want a time and a CPU time", batch, err)
	}
}

func TestEverySpaceOfTheLanguageSeparatesWords(t *testing.T) {
	source := strings.ReplaceAll("export function run(n: number, text = 'a b') {\n return n;\n}", " ", "\u00a0")
	got, err := declaredFunctions("a.ts", source+"\nexport\u3000const\ufeffother\v= () => 1")
	if want := []adapters.Declared{{Name: "run", Params: []string{"n", "text"}, Optional: 1}, {Name: "other"}}; err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
}
