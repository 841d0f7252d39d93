package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/command/launcher"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

var leftRunning = schema.Warning{
	Code:    "left-running",
	Message: "the command left a process running, whose work is not in its time",
	Advice:  "do not use this time if that work counts. Have the command wait for all that it starts; in sh, &> starts a background job, so write >FILE 2>&1",
}

// process is a block of launches.
type process struct {
	*Implementation
	steps  steps
	params schema.Params
	link   *link
	// request is the timed launch.
	request launcher.Request
	// weighed holds the peak memory of one untimed launch, if that was needed.
	weighed []launcher.Reading
	alone   bool
	// output holds what a failed step printed.
	output *child.Output
	value  *schema.Value
	exit   adapters.Exit
}

func start(ctx context.Context, job adapters.Job, implementation *Implementation, steps steps) (adapters.Process, error) {
	link, err := newLink(ctx, job)
	if err != nil {
		return nil, err
	}
	p := &process{Implementation: implementation, steps: steps, params: job.Params, link: link, output: child.NewOutput(job.Runtime)}
	p.request = launcher.Request{Args: steps.run, Input: Fill(p.Input, p.params), KeepOutput: p.readsOutput()}
	p.exit.Unmeasured = map[schema.Metric]string{}
	// A launch may be slow, so none is spent here unless it has a value to give.
	if p.Result != "" {
		if _, err := p.once(ctx, p.request); err != nil {
			return nil, &adapters.Failure{Err: err, Output: p.Close().Output}
		}
	}
	return p, nil
}

func (p *process) Info() adapters.Info { return adapters.Info{Value: p.value} }

func (p *process) Run(ctx context.Context, request adapters.Request) (adapters.Batch, error) {
	batch := adapters.Batch{Ops: request.Ops, Readings: map[schema.Metric]float64{}}
	for range request.Ops {
		reply, err := p.once(ctx, p.request)
		if err == nil && reply.TooSmall {
			err = p.weigh(ctx)
			reply.Readings = append(reply.Readings, p.weighed...)
		}
		if err != nil {
			return adapters.Batch{}, err
		}
		batch.ElapsedNs += reply.ElapsedNs
		for _, reading := range reply.Readings {
			if reading.Metric == schema.RSSBytes {
				batch.Readings[reading.Metric] = max(batch.Readings[reading.Metric], reading.Value)
			} else {
				batch.Readings[reading.Metric] += reading.Value
			}
		}
	}
	for metric := range p.exit.Unmeasured {
		delete(batch.Readings, metric)
	}
	if rss, ok := batch.Readings[schema.RSSBytes]; ok && (p.exit.PeakRSSBytes == nil || rss > *p.exit.PeakRSSBytes) {
		p.exit.PeakRSSBytes = &rss
	}
	return batch, nil
}

// weigh finds, once, the memory of a command that is too small to show in a timed launch.
func (p *process) weigh(ctx context.Context) error {
	if p.weighed != nil {
		return nil
	}
	request := p.request
	request.Weigh = true
	reply, err := p.once(ctx, request)
	p.weighed = reply.Readings
	return err
}

// once prepares, launches, checks and cleans up.
func (p *process) once(ctx context.Context, request launcher.Request) (launcher.Reply, error) {
	if err := p.untimed(ctx, "prepare", p.steps.prepare); err != nil {
		return launcher.Reply{}, err
	}
	reply, err := p.launch(ctx, request)
	if err == nil {
		err = p.check(reply.ExitCode)
	}
	if reply.LeftRunning {
		p.exit.Notes = []schema.Warning{leftRunning}
	}
	if err != nil {
		p.keepOutput()
	}
	return reply, cmp.Or(err, p.untimed(ctx, "cleanup", p.steps.cleanup))
}

func (p *process) launch(ctx context.Context, request launcher.Request) (launcher.Reply, error) {
	reply, err := p.link.launch(ctx, request)
	maps.Copy(p.exit.Unmeasured, reply.Unmeasured)
	p.alone = reply.Alone
	return reply, err
}

func (p *process) untimed(ctx context.Context, name string, args []string) error {
	if len(args) == 0 {
		return nil
	}
	reply, err := p.launch(ctx, launcher.Request{Args: args, KeepOutput: true})
	if err == nil && reply.ExitCode != 0 {
		err = fmt.Errorf("exit code %d", reply.ExitCode)
	}
	if err != nil {
		p.keepOutput()
		return fmt.Errorf("in %s: %w", name, err)
	}
	return nil
}

func (p *process) check(exitCode int) error {
	if err := p.checkExitCode(exitCode); err != nil || !p.readsOutput() {
		return err
	}
	content := p.link.stdout.content()
	output := make([]byte, content.Size())
	if _, err := io.ReadFull(content, output); err != nil {
		return err
	}
	if err := p.checkOutput(output, p.params, p.output.Hide); err != nil {
		return err
	}
	value, err := p.Result.value(output, p.output.Hide)
	if err != nil {
		return err
	}
	if p.value != nil && *value != *p.value {
		return fmt.Errorf("%w: one launch gave %.200q and a later one %.200q; use prepare to give each the same start", adapters.ErrWrongResult, p.value.Text, value.Text)
	}
	p.value = value
	return nil
}

func (p *process) keepOutput() {
	// The output only adds to an error that is already being reported.
	_, _ = io.Copy(p.output, io.MultiReader(p.link.stdout.content(), p.link.stderr.content()))
}

func (p *process) RunEmpty(context.Context, int64) (adapters.Batch, error) {
	return adapters.Batch{}, errors.ErrUnsupported
}

func (p *process) TimeCalls(ctx context.Context, calls int) ([]float64, error) {
	callsNs := make([]float64, calls)
	for i := range callsNs {
		reply, err := p.once(ctx, p.request)
		if err != nil {
			return nil, err
		}
		callsNs[i] = reply.ElapsedNs
	}
	return callsNs, nil
}

func (p *process) CallAgain(context.Context) (*schema.Value, error) {
	return nil, errors.ErrUnsupported
}

func (p *process) Collect(context.Context) error { return errors.ErrUnsupported }

// Suspend spares the signals unless a command may have left something running.
func (p *process) Suspend() error {
	if p.alone {
		return nil
	}
	return p.link.group.Suspend()
}

func (p *process) Resume() error {
	if p.alone {
		return nil
	}
	return p.link.group.Resume()
}

func (p *process) Close() adapters.Exit {
	p.link.close()
	p.exit.Output = p.output.String()
	return p.exit
}
