package schedule

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/question"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy"
	"github.com/orchestrate/orchestrate/schema"
)

// precision is the question of a run that asks no other: how large is each ratio, to the settings' width?
type precision struct {
	labels *labels.Table
	// metric is compared in place of time where every process has it.
	metric schema.Measure
}

func (p precision) Wants(evidence question.Evidence) question.Request {
	active, settings := evidence.Active(), evidence.Outline.Settings
	if len(active) == 0 {
		return question.Request{}
	}
	soFar := policy.Case{Walls: evidence.Walls}
	for _, result := range active {
		soFar.Contenders = append(soFar.Contenders, policy.Contender{
			Processes: result.Processes, TimesNs: p.values(result.Processes), Baseline: p.baseline(active, result.Runtime),
		})
	}
	decision := policy.Next(soFar, settings)
	request := question.Request{Sets: decision.Sets, Samples: decision.Samples, Stops: map[string]schema.Stop{}}
	if len(evidence.Walls) < settings.Processes {
		request.Urgency = question.FirstLook
	}
	for i, result := range active {
		if request.Stops[result.Runtime] = decision.Stops[i]; decision.Stops[i] == "" {
			request.Runtimes = append(request.Runtimes, result.Runtime)
		}
	}
	return request
}

// baseline gives the index of the contender that a runtime is compared with, or else of its first peer.
func (p precision) baseline(active []schema.Result, runtime string) int {
	if i := slices.IndexFunc(active, func(other schema.Result) bool { return other.Runtime == p.labels.Baseline(runtime) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(active, func(other schema.Result) bool { return p.labels.Peers(other.Runtime) == p.labels.Peers(runtime) })
}

func (p precision) values(processes []schema.Process) []float64 {
	if values := analysis.ProcessValues(processes, p.metric); values != nil && !p.metric.AtStartup() {
		return values
	}
	return analysis.ProcessTimesNs(processes)
}
