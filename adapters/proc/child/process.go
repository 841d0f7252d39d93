package child

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/clock"
	"github.com/orchestrate/orchestrate/schema"
)

// Program returns the program whose processes run command and speak the protocol.
func Program(job adapters.Job, command Command, build schema.Build) adapters.Program {
	return adapters.Program{
		Build: build, Traits: adapters.Traits{Profiles: true},
		Launch: func(ctx context.Context, launch adapters.Launch) (adapters.Process, error) {
			begin, command := start, command
			if command.Watch = launch.Watch; command.Watch != nil && command.Coverage != nil {
				return startCovered(ctx, job, command)
			}
			if launch.Profiled {
				begin = startProfiled
			}
			p, err := begin(ctx, job, command)
			if err != nil {
				return nil, err
			}
			return withLanes(p, job.Threads.InFlight), nil
		},
	}
}

// start takes a child from its launch to its first result.
func start(ctx context.Context, job adapters.Job, command Command) (*process, error) {
	p, err := launch(ctx, job, command)
	if err != nil {
		return nil, err
	}
	keepsState, err := p.greet(ctx, job)
	if err == nil {
		err = p.callFirst(ctx)
	}
	if err != nil {
		return nil, &adapters.Failure{Err: err, Output: p.Close().Output}
	}
	if keepsState {
		job.Threads, command.Watch = adapters.Threads{}, nil
		p.info.Probe = func(ctx context.Context) (adapters.Probe, error) { return launchProbe(ctx, job, command) }
	}
	return p, nil
}

type process struct {
	cmd      *exec.Cmd
	group    *Group
	pipes    *pipes
	replies  *bufio.Scanner
	output   *Output
	timeout  time.Duration
	teardown time.Duration
	age      func() time.Duration
	ended    chan struct{}
	info     adapters.Info
}

func launch(ctx context.Context, job adapters.Job, command Command) (*process, error) {
	p := &process{cmd: command.Prepare(job), output: NewOutput(job.Runtime), timeout: job.Timeout, teardown: command.Teardown, ended: make(chan struct{})}
	var err error
	if p.pipes, err = newPipes(); err != nil {
		return nil, err
	}
	if p.group, err = NewGroup(); err != nil {
		p.pipes.close()
		return nil, err
	}
	p.replies = bufio.NewScanner(quiet(p.pipes.replies))
	p.replies.Buffer(nil, maxReplyBytes)
	p.cmd.Env = append(p.cmd.Env, requestsVariable+"="+p.pipes.requestsPath, repliesVariable+"="+p.pipes.repliesPath)
	p.cmd.Stdout, p.cmd.Stderr = p.output, p.output
	p.age = clock.Start()
	wait, err := command.Watch.Start(p.cmd, p.group.Starter(ctx))
	if err != nil {
		p.group.Close()
		p.pipes.close()
		return nil, err
	}
	p.info.PID = p.cmd.Process.Pid
	go func() {
		_ = wait() // ProcessState says how it ended.
		p.pipes.childEnded()
		close(p.ended)
	}()
	return p, nil
}

// greet takes a fresh child through its setup.
func (p *process) greet(ctx context.Context, job adapters.Job) (keepsState bool, _ error) {
	hello, err := p.ask(ctx, "")
	if err != nil {
		return false, fmt.Errorf("at start: %w", err)
	}
	p.pipes.connected()
	if hello.Protocol != protocolVersion {
		return false, fmt.Errorf("the child speaks protocol %d, and this orchestrate speaks %d", hello.Protocol, protocolVersion)
	}
	p.info.RuntimeVersion, p.info.HarnessVersion = hello.RuntimeVersion, hello.HarnessVersion
	if err := p.hire(ctx, job.Threads); err != nil {
		return false, err
	}
	ready, err := p.ask(ctx, setupRequest(job.Params))
	if err != nil {
		return false, fmt.Errorf("in setup: %w", err)
	}
	return ready.KeepsState, nil
}

func (p *process) callFirst(ctx context.Context) (err error) {
	if p.info.Value, err = p.call(ctx, "call"); err != nil {
		return fmt.Errorf("in the first call: %w", err)
	}
	p.info.ColdStartNs = new(float64(p.age()))
	return nil
}

func (p *process) CallAgain(ctx context.Context) (*schema.Value, error) { return p.call(ctx, "again") }

func (p *process) call(ctx context.Context, verb string) (*schema.Value, error) {
	answer, err := p.ask(ctx, verb)
	if err != nil || answer.Value == nil {
		return nil, err
	}
	return &schema.Value{Type: answer.Value.Type, Text: p.output.Hide(string(answer.Value.Text))}, nil
}

// ask sends a request, unless it is empty, and reads the reply.
func (p *process) ask(ctx context.Context, request string) (reply, error) {
	return p.exchange(ctx, request, nil)
}

func (p *process) exchange(ctx context.Context, request string, sent func()) (reply, error) {
	var answer reply
	err := within(ctx, p.timeout, func() { kill(p.group, p.cmd) }, func() error {
		if request != "" {
			// A failed write means that the child has ended, which reading reports better.
			answer.requestBytes, _ = io.WriteString(quiet(p.pipes.requests), request+"\n")
		}
		if sent != nil {
			sent()
		}
		return p.read(&answer)
	})
	switch {
	case err != nil:
		return answer, err
	case answer.Error != nil:
		return answer, errors.New(p.output.Hide(*answer.Error))
	case answer.Unsupported:
		return answer, errors.ErrUnsupported
	}
	return answer, nil
}

func (p *process) read(answer *reply) error {
	if !p.replies.Scan() {
		if errors.Is(p.replies.Err(), bufio.ErrTooLong) {
			return fmt.Errorf("the child broke the protocol: a reply is longer than %d MiB", maxReplyBytes>>20)
		}
		<-p.ended
		return fmt.Errorf("the child ended unasked (%v)", p.cmd.ProcessState)
	}
	line := p.replies.Bytes()
	answer.replyBytes = len(line) + 1
	if err := json.Unmarshal(line, answer); err != nil {
		return fmt.Errorf("the child broke the protocol: %.80q is not a reply", p.output.Hide(string(line)))
	}
	return nil
}

func (p *process) Info() adapters.Info { return p.info }

func (p *process) Run(ctx context.Context, request adapters.Request) (adapters.Batch, error) {
	request.Ops = p.evenly(request.Ops)
	return p.batch(ctx, "run", request)
}

func (p *process) RunEmpty(ctx context.Context, ops int64) (adapters.Batch, error) {
	return p.batch(ctx, "empty", adapters.Request{Ops: ops})
}

func (p *process) batch(ctx context.Context, verb string, request adapters.Request) (adapters.Batch, error) {
	answer, err := p.exchange(ctx, fmt.Sprint(verb, " ", request.Ops), request.Sent)
	if err != nil {
		return adapters.Batch{}, err
	}
	return answer.batch(request.Ops)
}

func (p *process) TimeCalls(ctx context.Context, calls int) ([]float64, error) {
	answer, err := p.ask(ctx, fmt.Sprint("latency ", calls))
	if err == nil && len(answer.CallsNs) != calls {
		err = fmt.Errorf("the child broke the protocol: calls_ns has %d entries, not %d", len(answer.CallsNs), calls)
	}
	return answer.CallsNs, err
}

func (p *process) Collect(ctx context.Context) error {
	_, err := p.ask(ctx, "collect")
	return err
}

func (p *process) Suspend() error { return p.group.Suspend() }
func (p *process) Resume() error  { return p.group.Resume() }

// Close kills in the end, since a child may not listen.
func (p *process) Close() adapters.Exit {
	var err error
	if p.teardown > 0 {
		_ = p.Resume()
		_ = p.pipes.requests.Close()
		select {
		case <-p.ended:
			err = p.lastWord()
		case <-time.After(p.teardown):
		}
	}
	kill(p.group, p.cmd)
	p.group.Close()
	<-p.ended
	p.pipes.close()
	return adapters.Exit{Output: p.output.String(), Err: err}
}

// lastWord is the failure of a child that has ended: one more reply with an error, or else its exit status.
func (p *process) lastWord() error {
	var answer reply
	switch {
	case p.read(&answer) == nil && answer.Error != nil:
		return errors.New("after the last batch: " + p.output.Hide(*answer.Error))
	case p.cmd.ProcessState.ExitCode() != 0:
		return fmt.Errorf("after the last batch: it ended with %v", p.cmd.ProcessState)
	}
	return nil
}
