package service

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/adapters/proc/box"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/adapters/proc/clock"
	"github.com/orchestrate/orchestrate/adapters/service/generator"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// dyingTime is how long after its connections broke a server may be seen to end.
	dyingTime = 300 * time.Millisecond
	// maxShownBytes bounds a response that goes into the report as it is.
	maxShownBytes = 2 << 10
)

// process is a live server with its generator.
type process struct {
	service
	own, senders box.Box
	sender       *sender
	group        *child.Group
	cmd          *exec.Cmd
	output       *child.Output
	// alive ends when the server does, with that as its cause.
	alive       context.Context
	info        adapters.Info
	connections int
	firstError  string
}

// start takes a server from its launch to its first responses.
func (s service) start(ctx context.Context, requests []generator.Request) (_ adapters.Process, err error) {
	if err := s.step(ctx, "prepare", s.Prepare); err != nil {
		return nil, err
	}
	p := &process{service: s, output: child.NewOutput(s.job.Runtime)}
	p.own, p.senders = divide(box.Of(ctx), box.OurCPUs())
	if p.sender, err = newSender(p.senders); err != nil {
		return nil, err
	}
	if err := p.greet(ctx, requests); err != nil {
		return nil, &adapters.Failure{Err: err, Output: p.Close().Output}
	}
	return p, nil
}

func (p *process) greet(ctx context.Context, requests []generator.Request) error {
	port, err := freePort()
	if err != nil {
		return err
	}
	traffic := p.job.Traffic
	if _, err := p.sender.ask(ctx, generator.Order{Target: &generator.Target{
		Port: port, Requests: requests, Connections: traffic.Connections, Unchecked: traffic.Unchecked, Timeout: p.job.Timeout, Spin: p.apart(),
	}}); err != nil {
		return err
	}
	age, err := p.launch(strconv.Itoa(port))
	if err != nil {
		return err
	}
	if _, err := p.ask(ctx, generator.Order{Await: true}); err != nil {
		return fmt.Errorf("at start: %w", err)
	}
	p.info = adapters.Info{PID: p.cmd.Process.Pid, ColdStartNs: new(float64(age())), Server: p}
	survey, err := p.ask(ctx, generator.Order{Survey: true})
	if p.connections = survey.Connections; err == nil && !traffic.Unchecked {
		p.info.Value = p.valueOf(requests, survey.Responses)
	}
	return err
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp4", host+":0")
	if err != nil {
		return 0, fmt.Errorf("finding a free port: %w", err)
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// apart says whether the generator has CPUs that the server cannot use.
func (p *process) apart() bool { return box.Pins && !slices.Contains(p.own.CPUs, p.senders.CPUs[0]) }

func (p *process) launch(port string) (age func() time.Duration, err error) {
	run, err := p.command(strings.ReplaceAll(p.service.Run, "{port}", port))
	if err != nil {
		return nil, err
	}
	run.Args = slices.Concat(p.job.Runtime.Args, run.Args)
	cmd := run.Prepare(p.job)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, "PORT="+port), p.output, p.output
	if p.Input != "" {
		input, err := os.Open(string(p.Input))
		if err != nil {
			return nil, err
		}
		defer input.Close()
		cmd.Stdin = input
	}
	if p.group, err = child.NewGroup(); err != nil {
		return nil, err
	}
	age = clock.Start()
	if err := p.own.Start(cmd, p.group.Start); err != nil {
		return nil, err
	}
	alive, end := context.WithCancelCause(context.Background())
	p.cmd, p.alive = cmd, alive
	go func() {
		_ = cmd.Wait() // ProcessState says how it ended.
		advice := ""
		if cmd.ProcessState.Success() {
			advice = "; it must stay in the foreground"
		}
		end(fmt.Errorf("the server ended unasked (%v)%s", cmd.ProcessState, advice))
	}()
	return age, nil
}

// ask prefers the end of the server to the errors that follow from it.
func (p *process) ask(ctx context.Context, order generator.Order) (generator.Reply, error) {
	watched, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.alive, cancel)()
	reply, err := p.sender.ask(watched, order)
	if ctx.Err() == nil && (err != nil || reply.FirstError != "" && p.firstError == "") {
		select {
		case <-p.alive.Done():
		case <-time.After(dyingTime):
		}
	}
	if p.firstError == "" {
		p.firstError = p.output.Hide(reply.FirstError)
	}
	if fault, is := errors.AsType[*generator.Fault](err); is {
		fault.Text = p.output.Hide(fault.Text)
	}
	if p.alive.Err() != nil {
		err = context.Cause(p.alive)
	}
	return reply, err
}

// valueOf is what the other services must agree with.
func (p *process) valueOf(requests []generator.Request, responses []string) *schema.Value {
	for i, text := range responses {
		if responses[i] = p.output.Hide(text); len(text) > maxShownBytes || !utf8.ValidString(text) {
			responses[i] = fmt.Sprintf("%d bytes with SHA-256 %x", len(text), sha256.Sum256([]byte(text)))
		}
		if len(responses) > 1 {
			responses[i] = requests[i].Method + " " + requests[i].Path + ": " + responses[i]
		}
	}
	return new(command.Typed(strings.Join(responses, "\n")))
}

// Expected is the value of a service whose only response has this body.
func Expected(body string) *schema.Value {
	return new(command.Typed(generator.Canonical([]byte(body))))
}

func (p *process) Info() adapters.Info { return p.info }
func (p *process) Connections() int    { return p.connections }

// Run counts as operations only the requests that succeeded.
func (p *process) Run(ctx context.Context, request adapters.Request) (adapters.Batch, error) {
	_, _ = p.sender.usage.Read() // This only starts the count.
	reply, err := p.ask(ctx, generator.Order{Flood: request.Ops})
	if err != nil {
		return adapters.Batch{}, err
	}
	if reply.Answered == 0 {
		return adapters.Batch{}, fmt.Errorf("%d requests in a row failed: %s", reply.Failed, p.output.Hide(reply.FirstError))
	}
	used, err := p.sender.usage.Read()
	return adapters.Batch{ElapsedNs: reply.ElapsedNs, Ops: reply.Answered, Readings: map[schema.Metric]float64{
		schema.FailedRequests: float64(reply.Failed), schema.GeneratorCPUNs: used.CPUNs,
	}}, err
}

func (p *process) Offer(ctx context.Context, schedule adapters.Schedule) (schema.Served, error) {
	reply, err := p.ask(ctx, generator.Order{Schedule: &schedule})
	reply.Served.CPUs, reply.Served.GeneratorCPUs = len(p.own.CPUs), len(p.senders.CPUs)
	return reply.Served, err
}

func (p *process) RunEmpty(context.Context, int64) (adapters.Batch, error) {
	return adapters.Batch{}, errors.ErrUnsupported
}
func (p *process) TimeCalls(context.Context, int) ([]float64, error) {
	return nil, errors.ErrUnsupported
}
func (p *process) CallAgain(context.Context) (*schema.Value, error) {
	return nil, errors.ErrUnsupported
}
func (p *process) Collect(context.Context) error { return errors.ErrUnsupported }
func (p *process) Suspend() error                { return p.group.Suspend() }
func (p *process) Resume() error                 { return p.group.Resume() }

func (p *process) Close() adapters.Exit {
	p.sender.close()
	if p.group != nil {
		p.group.Close()
	}
	if p.cmd != nil {
		_ = p.cmd.Process.Kill() // It may have left its group.
		<-p.alive.Done()
	}
	exit := adapters.Exit{Output: p.output.String()}
	note := func(code, message, advice string) {
		exit.Notes = append(exit.Notes, schema.Warning{Code: code, Message: message, Advice: advice})
	}
	if err := p.step(context.Background(), "cleanup", p.Cleanup); err != nil {
		note("cleanup-failed", err.Error(), "the figures can be used unless what was left behind changes the next process")
	}
	if p.firstError != "" {
		note("request-errors", "some requests failed: "+p.firstError,
			"do not compare this service until that is mended; it gets no verdict. If it turns away load on purpose, lower --connections")
	}
	if !p.apart() {
		note("shared-cpus", "the load generator had no CPU of its own",
			"CPU per request can be used, but latency is too high and capacity too low. Use Linux, with a CPU more than the server gets")
	}
	return exit
}
