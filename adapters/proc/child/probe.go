package child

import (
	"context"
	"errors"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// probe is an [adapters.Probe].
type probe struct {
	child  *process
	params schema.Params
}

func launchProbe(ctx context.Context, job adapters.Job, command Command) (adapters.Probe, error) {
	command.Teardown = 0 // It must not save its recordings over those of a measured process.
	p, err := launch(ctx, job, command)
	if err != nil {
		return nil, err
	}
	if _, err := p.greet(ctx, job); err != nil {
		p.Close()
		return nil, err
	}
	return probe{p, job.Params}, nil
}

func (p probe) Sketch(ctx context.Context) ([]float64, error) {
	answer, err := p.child.ask(ctx, "state")
	return answer.State, err
}

func (p probe) TimeCall(ctx context.Context) (float64, error) {
	answer, err := p.child.ask(ctx, "again")
	if err != nil || answer.ElapsedNs == nil {
		return 0, errors.Join(errors.ErrUnsupported, err)
	}
	return *answer.ElapsedNs, nil
}

func (p probe) Renew(ctx context.Context) error {
	_, err := p.child.ask(ctx, setupRequest(p.params))
	return err
}

func (p probe) Close() { p.child.Close() }
