package engine

import (
	"context"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy"
	"github.com/orchestrate/orchestrate/schema"
)

// measure takes the samples of warm processes, in the turns of the case's first set.
func (s *Set) measure(ctx context.Context, processes []*process) {
	r := rounds{set: s, processes: processes}
	var pace schema.Pace
	// Waiting for a timer shows in the first set. Asking every set would let a moment of load pass for it.
	mayWait := true
	if previous := processes[0].previous(); previous != nil && previous.Turns != nil {
		r.turns, pace = *previous.Turns, previous.Pace
		mayWait = pace == schema.PaceWallClock
		r.begin(ctx)
	} else {
		pace = r.pilot(ctx)
	}
	samples := r.turns.Samples
	if s.MostSamples > 0 {
		samples = min(samples, s.MostSamples)
	}
	r.runUntil(ctx, samples)
	r.tell()

	var measured []*schema.Samples
	for _, p := range survivors(processes) {
		measured = append(measured, &p.Process.Samples)
	}
	starved := policy.StarvedRounds(r.turns, measured)
	for _, p := range survivors(processes) {
		p.Process.Turns, p.Process.Pace, p.Process.Samples.Dropped = &r.turns, pace, starved
		if mayWait && !p.Program.WholeCommand && p.pilot().FollowsWallClock() {
			p.Notes = append(p.Notes, schema.Warning{
				Code: "wall-clock", Message: "it waits for something that goes on while it is suspended, such as a timer, so the time shown is too low",
				Advice: "do not use this time. Measure it with --schedule sequential",
			})
		}
	}
}

// pilot starts with short turns, and keeps their samples if they prove to be right.
func (r *rounds) pilot(ctx context.Context) schema.Pace {
	slowestCall, wholeCommand := time.Nanosecond, false
	for _, p := range r.processes {
		slowestCall, wholeCommand = max(slowestCall, time.Duration(p.costNs())), wholeCommand || p.Program.WholeCommand
	}
	short := policy.ShortTurns(r.set.Settings, slowestCall, wholeCommand)
	r.turns, r.piloting = short, true
	r.begin(ctx)
	r.runUntil(ctx, min(short.Samples, policy.PilotRounds*short.PerTurn))
	r.piloting = false

	var pilots []policy.Pilot
	for _, p := range slices.DeleteFunc(survivors(r.processes), func(p *process) bool { return p.Program.WholeCommand }) {
		pilots = append(pilots, p.pilot())
	}
	var pace schema.Pace
	if r.turns, pace = policy.Plan(short, pilots, r.set.Settings, slowestCall); r.turns != short || r.spoiled {
		for _, p := range r.processes {
			p.Process.Samples, p.leadIns = schema.Samples{}, schema.Samples{}
		}
		r.begin(ctx)
	}
	return pace
}

func (p *process) pilot() policy.Pilot {
	return policy.Pilot{Warmup: &p.Process.Warmup.Samples, Samples: &p.Process.Samples, LeadIns: &p.leadIns, Shares: p.shares, Traits: p.traits}
}
