// Package engine decides when each process runs and for how long: calibration,
// warm-up, paired rounds and stopping. It names no runtime.
//
// A set is one fresh process of every contender. They warm up, then take turns in
// rounds while the others are suspended, and are then replaced.
package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// drivenStretch lengthens the measuring of a process that no round pairs with
// its neighbours, since only time averages its noise.
const drivenStretch = 4

// Contender is a built program and the processes that it has given so far.
type Contender struct {
	Program adapters.Program
	Earlier []schema.Process
}

// Outcome is what one process gave. Its Process is meaningful only without Err.
type Outcome struct {
	Process schema.Process
	Info    adapters.Info
	Exit    adapters.Exit
	Notes   []schema.Warning
	Err     error
}

// Set measures one set of processes.
type Set struct {
	Settings schema.Settings
	// Index counts sets from 0.
	Index  int
	Random *rand.Rand
	Cores  int
	Now    func() time.Time
	// OnTurn receives samples as they arrive, while no process runs.
	OnTurn func(contender int, samples schema.Samples)
}

// DesignOf says how a program's samples will be arranged.
func DesignOf(program adapters.Program, settings schema.Settings) schema.Design {
	if program.Drive != nil || settings.Schedule == schema.ScheduleSequential {
		return schema.DesignInterleaved
	}
	return schema.DesignPaired
}

// Run returns one outcome per contender. One that fails does not stop the others.
func (s *Set) Run(ctx context.Context, contenders []Contender) []Outcome {
	outcomes := make([]Outcome, len(contenders))
	var blocks [][]*player
	var paired []*player
	for _, i := range s.Random.Perm(len(contenders)) {
		p := &player{Contender: contenders[i], Outcome: &outcomes[i], set: s, index: i, ops: 1}
		if DesignOf(p.Program, s.Settings) == schema.DesignPaired {
			paired = append(paired, p)
		} else {
			blocks = append(blocks, []*player{p})
		}
	}
	if len(paired) > 0 {
		blocks = slices.Insert(blocks, s.Random.IntN(len(blocks)+1), paired)
	}
	for _, block := range blocks {
		if block[0].Program.Drive != nil {
			s.drive(ctx, block[0])
		} else {
			s.steer(ctx, block)
		}
	}
	for i := range outcomes {
		outcomes[i].Process.Set = s.Index
	}
	return outcomes
}

func (s *Set) drive(ctx context.Context, p *player) {
	driven, err := p.Program.Drive(ctx, adapters.Effort{
		Settings:    s.Settings,
		WarmupTime:  s.Settings.WarmupTimeout,
		MeasureTime: drivenStretch * time.Duration(s.Settings.Samples) * s.Settings.SampleTime,
	})
	p.Process, p.Notes, p.Err = driven.Process, driven.Notes, err
	p.Info = adapters.Info{RuntimeVersion: driven.RuntimeVersion, HarnessVersion: driven.HarnessVersion}
}

// steer takes processes that are alive together from launch to their end.
func (s *Set) steer(ctx context.Context, players []*player) {
	for _, p := range players {
		if p.process, p.Err = p.Program.Start(ctx); p.Err != nil {
			continue
		}
		defer p.close()
		p.Info, p.shares = p.process.Info(), len(players) > 1
		if p.shares {
			_ = p.process.Suspend() // As in turn.
		}
	}
	s.warmAll(ctx, survivors(players))
	if players = survivors(players); len(players) == 0 {
		return
	}
	s.playRounds(ctx, players, s.paceFor(players, s.switchingCools(ctx, players)))
	for _, p := range players {
		p.turn(func() error { return p.timeExtras(ctx) })
	}
}
