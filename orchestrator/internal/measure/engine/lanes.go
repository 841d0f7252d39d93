package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy"
	"github.com/orchestrate/orchestrate/schema"
)

// warmAll takes each process through its warm-up. That is most of a set's time and
// is not measured, so those that have shown that they cannot disturb each other do it
// side by side, on half the cores but at least two.
func (s *Set) warmAll(ctx context.Context, processes []*process) {
	together := slices.DeleteFunc(slices.Clone(processes), func(p *process) bool {
		return s.Machine.Cores < 2 || p.Info.Threads > 1 || !p.adaptive() || p.previous() == nil || !policy.OnlyComputes(&p.previous().Samples)
	})
	if len(together) < 2 {
		together = nil
	}
	for _, p := range processes {
		if p.Process.Warmup = (&schema.Warmup{Shared: slices.Contains(together, p)}); !p.Process.Warmup.Shared {
			p.turn(func() error { return p.warmUp(ctx) })
		}
	}
	// With the longest first, the lanes end together.
	slices.SortStableFunc(together, func(a, b *process) int {
		return cmp.Compare(b.previous().Warmup.Samples.Len(), a.previous().Warmup.Samples.Len())
	})
	s.sideBySide = true
	var warming sync.WaitGroup
	free := make(chan struct{}, max(2, s.Machine.Cores/2))
	for _, p := range together {
		free <- struct{}{}
		warming.Go(func() {
			p.turn(func() error { return p.warmUp(ctx) })
			<-free
		})
	}
	warming.Wait()
	s.sideBySide = false
}
