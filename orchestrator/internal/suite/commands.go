package suite

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/schema"
)

// commandsBenchmark is the name by which a thresholds file refers to the commands of exec.
const commandsBenchmark = "exec"

// OfCommands plans one benchmark whose variants are the named commands, run in the
// current folder with each combination of params. The first is the baseline.
func OfCommands(names []string, commands []*command.Implementation, combinations []schema.Params, preset string) (plan *Plan, err error) {
	plan = &Plan{Baseline: names[0]}
	if plan.Settings, err = Preset(preset); err != nil {
		return nil, err
	}
	if plan.Dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	var contenders []Contender
	for i, name := range names {
		runtime := &Runtime{
			Runtime: adapters.Runtime{Name: name, Adapter: command.Adapter.Name}, Via: command.Adapter, Named: true,
			Labels: schema.Labels{Runtime: command.Adapter.Name, Variant: name},
		}
		plan.Runtimes = append(plan.Runtimes, runtime)
		contenders = append(contenders, Contender{Runtime: runtime, Implementation: commands[i], Dir: plan.Dir})
	}
	for _, params := range combinations {
		plan.Cases = append(plan.Cases, Case{Benchmark: commandsBenchmark, Params: params, Check: true, Contenders: slices.Clone(contenders)})
	}
	content, err := json.Marshal([]any{names, commands, combinations})
	plan.Suite = schema.Suite{Name: "exec", Digest: fmt.Sprintf("%x", sha256.Sum256(content))}
	return plan, err
}
