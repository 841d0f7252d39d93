package jsbench

import (
	"path/filepath"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
)

// A scan takes 20 ms once a few things have been pushed.
const backlog = `let pushed = 0;
const push = () => pushed++;
function scan() { for (const end = performance.now() + (pushed > 1 ? 20 : 0); performance.now() < end; ); }
`

func testCompany(t *testing.T, packages string) {
	for folder, c := range map[string]struct {
		adapter *adapters.Adapter
		text    string
	}{
		"tinybench6": {Tinybench, `import { Bench } from "tinybench"; await new Bench().add("push", push).add("scan", scan).run();`},
		"mitata":     {Mitata, `import { bench, run } from "mitata"; bench("push", push); bench("scan", scan); await run();`},
	} {
		source := filepath.Join(project(t, c.adapter.Name, filepath.Join(packages, folder), map[string]string{folder + ".mjs": backlog + c.text}), folder+".mjs")
		if samples := fallsBack(t, contender(c.adapter, source, "scan", false), "depends on earlier benchmarks"); samples.NsPerOp(0) < 19e6 {
			t.Errorf("%s: a scan took %v ns, want 20 ms", folder, samples.NsPerOp(0))
		}
	}
}
