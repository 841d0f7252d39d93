package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/orchestrate/orchestrate/schema"
)

// A process that wants a CPU for between these shares of its time neither waits
// for anything nor has a second thread at work.
const (
	leastBusyShare = 0.9
	mostBusyShare  = 1 + backgroundShare
)

// warmAll takes each process through its warm-up. That is most of a set's time and
// is not measured, so processes that cannot disturb each other do it side by side.
func (s *Set) warmAll(ctx context.Context, processes []*process) {
	lanes := s.lanesFor(processes)
	if lanes > 1 {
		// With the longest first, the lanes end together.
		processes = slices.SortedStableFunc(slices.Values(processes), func(a, b *process) int {
			return cmp.Compare(sum(b.previous().Warmup.Samples.ElapsedNs), sum(a.previous().Warmup.Samples.ElapsedNs))
		})
	}
	s.sideBySide = lanes > 1
	defer func() { s.sideBySide = false }()
	var warming sync.WaitGroup
	free := make(chan struct{}, lanes)
	for _, p := range processes {
		free <- struct{}{}
		warming.Go(func() {
			p.Process.Warmup = &schema.Warmup{Shared: lanes > 1}
			p.turn(func() error { return p.warmUp(ctx) })
			<-free
		})
	}
	warming.Wait()
}

// lanesFor is how many may warm up at once. Only the adaptive mode waits for a
// compiler that has been held up.
func (s *Set) lanesFor(processes []*process) int {
	if len(processes) < 2 || s.Cores < 2 || s.Settings.WarmupMode != schema.ModeAdaptive ||
		slices.ContainsFunc(processes, func(p *process) bool { return !p.onlyComputes() }) {
		return 1
	}
	return max(2, s.Cores/2)
}

// onlyComputes asks the set before for proof that the contender shares no file or
// server with another, and has no collector that would size its heap by the load.
func (p *process) onlyComputes() bool {
	previous := p.previous()
	if p.Program.WholeCommand || previous == nil || previous.Pace != schema.PacePlain {
		return false
	}
	readings := previous.Samples.Readings
	if readings[schema.WriteBytes] == nil || sum(readings[schema.ReadBytes])+sum(readings[schema.WriteBytes])+sum(readings[schema.OtherBytes]) > 0 {
		return false
	}
	busy := (sum(readings[schema.CPUNs]) + sum(readings[schema.StarvedNs])) / sum(previous.Samples.ElapsedNs)
	return leastBusyShare <= busy && busy <= mostBusyShare
}
