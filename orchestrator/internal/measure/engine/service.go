package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy"
	"github.com/orchestrate/orchestrate/schema"
)

// leastRequestNs is less CPU time than the kernel alone takes to answer over TCP.
const leastRequestNs = 500

// serve measures warm servers in two parts. Short turns at full load give CPU per request
// and capacity. Then each gets the same schedule of requests, which gives latency.
func (s *Set) serve(ctx context.Context, servers []*process) {
	for _, p := range servers {
		p.Process.Warmup = &schema.Warmup{End: schema.WarmupFixed}
	}
	var turns schema.Turns
	settings, pace := s.Settings, schema.PacePlain
	// A compiler that starts again spoils the turns, for everyone.
	for cold := servers; len(cold) > 0; cold = slices.DeleteFunc(survivors(servers), (*process).stayedWarm) {
		s.each(cold, "in warm-up", func(p *process) error { return p.warmServer(ctx) })
		if slices.ContainsFunc(survivors(servers), (*process).pauses) {
			settings, pace = policy.ForPauses(s.Settings), schema.PaceBursts
		}
		turns = s.floodInTurns(ctx, survivors(servers), settings)
	}
	if servers = survivors(servers); len(servers) == 0 {
		return
	}
	schedule := adapters.Schedule{Rate: rateFor(servers), Seed: s.Random.Uint64()}
	schedule.Length = cmp.Or(servers[0].Program.Schedule.Length, policy.OfferLength(settings, schedule.Rate))
	schedule.LeadIn = time.Duration(policy.LeadInShare * (0.5 + s.Random.Float64()) * float64(schedule.Length))
	s.each(servers, fmt.Sprintf("at %v requests a second", schedule.Rate), func(p *process) error {
		served, err := p.Info.Server.Offer(ctx, schedule)
		p.Process.Served, p.Process.Turns, p.Process.Pace = &served, &turns, pace
		return err
	})
}

// each gives the servers one turn, in random order.
func (s *Set) each(servers []*process, stage string, work func(*process) error) {
	for _, i := range s.Random.Perm(len(servers)) {
		servers[i].turn(func() error {
			if err := work(servers[i]); err != nil {
				return fmt.Errorf("%s: %w", stage, err)
			}
			return nil
		})
	}
}

func (s *Set) floodInTurns(ctx context.Context, servers []*process, settings schema.Settings) schema.Turns {
	var wave time.Duration
	for _, p := range servers {
		wave, p.Process.Samples = max(wave, time.Duration(p.costNs()*float64(p.Info.Server.Connections()))), schema.Samples{}
	}
	turns := policy.ServiceTurns(settings, wave)
	// A server's timers have run out while the others warmed up, and may close its connections.
	s.each(servers, "in warm-up", func(p *process) error { return p.flood(ctx, turns.SampleTime, &p.Process.Warmup.Samples) })
	for round := 0; round*turns.PerTurn < turns.Samples; round++ {
		s.each(servers, "at full load", func(p *process) error {
			for samples := &p.Process.Samples; samples.Len() < min(turns.Samples, (round+1)*turns.PerTurn); {
				if err := p.flood(ctx, turns.SampleTime, samples); err != nil {
					return err
				}
				samples.Round = append(samples.Round, round)
			}
			return nil
		})
	}
	return turns
}

// pauses stays true once a set has shown it.
func (p *process) pauses() bool {
	return p.previous() != nil && p.previous().Pace == schema.PaceBursts || p.Process.Warmup.End != schema.WarmupFixed && policy.Pauses(&p.Process.Warmup.Samples)
}

// stayedWarm is also true of a server for which waiting has been given up.
func (p *process) stayedWarm() bool {
	return p.Process.Warmup.End != schema.WarmupSteady || !policy.CompiledMore(p.warm.Compiled, policy.LevelsAfter(p.warm, &p.Process.Samples).Compiled)
}

// rateFor keeps to the rate of the case's first set.
func rateFor(servers []*process) float64 {
	if i := slices.IndexFunc(servers, func(p *process) bool { return p.previous() != nil }); i >= 0 {
		return servers[i].previous().Served.Rate
	}
	if rate := servers[0].Program.Schedule.Rate; rate > 0 {
		return rate
	}
	least := math.MaxFloat32
	for _, p := range servers {
		least = min(least, 1e9*sum(p.Process.Samples.Ops)/sum(p.Process.Samples.WallNs()))
	}
	return policy.HeldRate(least)
}

func (p *process) warmServer(ctx context.Context) error {
	settings, warmup := p.set.Settings, p.Process.Warmup
	for start, told := p.set.Now().Add(-p.warmed), false; ; {
		if err := p.flood(ctx, policy.ServiceWarmupBatch, &warmup.Samples); err != nil {
			return err
		}
		p.warmed, p.levels = p.set.Now().Sub(start), policy.LevelsAfter(p.levels, &warmup.Samples)
		if settings.WarmupMode == schema.ModeFixed {
			if warmup.Samples.Len() >= settings.WarmupIterations {
				break
			}
		} else if waiting := policy.ServiceUnsettled(&warmup.Samples); waiting.GivesUp(p.warmed, p.levels, p.traits, settings) {
			p.endWarmup(waiting)
			break
		}
		if !told && p.warmed > settings.WarmupTimeout {
			told = true
			p.set.OnLongWarmup(p.index)
		}
	}
	if warmup.Samples.Len() > 1 && sum(warmup.Samples.ElapsedNs) < leastRequestNs*sum(warmup.Samples.Ops) {
		return errors.New("its processes used next to no CPU, so something else answers, as a container does; give the command of the server itself")
	}
	return nil
}

// flood records a batch at full load of about that length, with the server's CPU time as
// its time. Every connection gets as many requests, so that none stands idle at the end.
func (p *process) flood(ctx context.Context, length time.Duration, samples *schema.Samples) error {
	connections, waves := int64(p.Info.Server.Connections()), int64(1)
	if cost := p.costNs(); cost > 0 {
		waves = wholeOps(float64(length) / cost / float64(connections))
	}
	batch, err := p.child.Run(ctx, adapters.Request{Ops: waves * connections})
	if err != nil {
		return err
	}
	cpuNs, known := batch.Readings[schema.CPUNs]
	if !known {
		// A server that has just ended gives the real reason at its next request.
		_, err := p.child.Run(ctx, adapters.Request{Ops: 1})
		return errors.Join(err, errors.New("its CPU time cannot be read"))
	}
	p.costs = append(p.costs[max(0, len(p.costs)+1-recentBatches):], batch.ElapsedNs/float64(waves*connections))
	batch.Readings[schema.WallNs], batch.ElapsedNs = batch.ElapsedNs, cpuNs
	record(samples, batch)
	return nil
}
