package child

import (
	"context"

	"github.com/orchestrate/orchestrate/adapters"
)

// Heap asks the child how its runtime manages memory.
func (p *process) Heap(ctx context.Context) (adapters.Heap, error) {
	answer, err := p.ask(ctx, "heap")
	if limit := answer.HeapLimitBytes; limit != nil && *limit < 0 {
		answer.HeapLimitBytes = nil
	}
	return adapters.Heap{Collector: p.output.Hide(answer.Collector), LimitBytes: answer.HeapLimitBytes}, err
}
