package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	leastIterations = 50
	checkEvery      = 5
	checksInARow    = 3

	collectEveryFixed = 20
	collectEveryCV    = 10
	// collectingShare of the timeout is all that adaptive warm-up spends on forced
	// collections, each of which can take a second on a large heap.
	collectingShare = 0.05

	commandWarmups = 3
)

func (p *process) warmUp(ctx context.Context) error {
	p.Process.Warmup.End = schema.WarmupFixed
	settings := p.set.Settings
	var err error
	if !p.Program.WholeCommand {
		err = p.calibrate(ctx)
	}
	switch {
	case err != nil:
	case settings.WarmupMode == schema.ModeFixed:
		err = p.warmFixed(ctx, settings.WarmupIterations)
	case p.Program.WholeCommand && p.set.Index == 0:
		err = p.warmFixed(ctx, commandWarmups)
	case p.Program.WholeCommand:
		// The first set has filled the caches that launches share.
		err = p.warmFixed(ctx, 1)
	default:
		err = p.warmUntilSettled(ctx)
	}
	if err != nil {
		return fmt.Errorf("in warm-up: %w", err)
	}
	return nil
}

// iterate runs one warm-up iteration. The batch grows as the compiler speeds it up.
func (p *process) iterate(ctx context.Context) error {
	batch, err := p.runAndLearn(ctx)
	if err != nil {
		return err
	}
	record(&p.Process.Warmup.Samples, batch)
	if wanted := p.opsFor(p.set.Settings.SampleTime); 2*wanted > 3*p.ops || 3*wanted < 2*p.ops {
		p.ops = min(wanted, mostGrowth*p.ops)
	}
	return nil
}

func (p *process) collectInWarmup(ctx context.Context) error {
	p.disturbed = append(p.disturbed, p.Process.Warmup.Samples.Len())
	return p.collect(ctx)
}

// undisturbed is the first warm-up iteration after the last forced collection.
func (p *process) undisturbed() int {
	if len(p.disturbed) == 0 {
		return 0
	}
	return p.disturbed[len(p.disturbed)-1]
}

func (p *process) warmFixed(ctx context.Context, iterations int) error {
	for done := range iterations {
		if done > 0 && done%collectEveryFixed == 0 {
			if err := p.collectInWarmup(ctx); err != nil {
				return err
			}
		}
		if err := p.iterate(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (p *process) warmUntilSettled(ctx context.Context) error {
	settings, warmup := p.set.Settings, p.Process.Warmup
	judge := judge{settings: settings, cores: p.set.Cores, waiting: fmt.Sprintf("fewer than %d iterations fitted", leastIterations)}
	var collecting time.Duration
	for start, done := p.set.Now(), 1; ; done++ {
		if err := p.iterate(ctx); err != nil {
			return err
		}
		if done%checkEvery == 0 {
			if end, settled := judge.check(&warmup.Samples, p.undisturbed()); settled {
				warmup.End = end
				return nil
			}
		}
		now := p.set.Now()
		if now.Sub(start) >= settings.WarmupTimeout {
			warmup.End, warmup.Waiting = judge.atTimeout()
			return nil
		}
		// Adaptive warm-up stops forcing collections early: they reset the heap whose
		// steady state it then waits for.
		early := done < leastIterations-cvWindow && collecting.Seconds() < collectingShare*settings.WarmupTimeout.Seconds()
		if done%collectEveryCV == 0 && (early || settings.WarmupMode == schema.ModeCV) {
			if err := p.collectInWarmup(ctx); err != nil {
				return err
			}
			collecting += p.set.Now().Sub(now)
		}
	}
}
