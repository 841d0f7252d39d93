package child

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// profileVariable tells a child at launch that it will be profiled, and never measured.
const profileVariable = "ORCHESTRATE_PROFILE"

// Link lets an adapter's own profiler reach a child.
type Link struct {
	PID int
	// Ask sends a request, and decodes the reply's profile field, if any, into a value.
	Ask func(ctx context.Context, request string, into any) error
}

func startProfiled(ctx context.Context, job adapters.Job, command Command) (*process, error) {
	command.Args = slices.Concat(command.ProfileArgs, command.Args)
	command.Env = slices.Concat(command.Env, command.ProfileEnv, []string{profileVariable + "=1"})
	p, err := start(ctx, job, command)
	if err != nil {
		return nil, err
	}
	link := Link{PID: p.info.PID, Ask: func(ctx context.Context, request string, into any) error {
		answer, err := p.ask(ctx, request)
		if err != nil || into == nil || answer.Profile == nil {
			return err
		}
		if err := json.Unmarshal(answer.Profile, into); err != nil {
			return fmt.Errorf("the child broke the protocol: its profile: %w", err)
		}
		return nil
	}}
	if p.info.Profiler = link; command.Profiler != nil {
		p.info.Profiler = command.Profiler(link)
	}
	return p, nil
}

// Begin asks a harness that profiles itself, as the protocol describes.
func (l Link) Begin(ctx context.Context, kind adapters.ProfileKind) error {
	return l.Ask(ctx, "profile "+string(kind), nil)
}

// End reads the stacks of such a harness.
func (l Link) End(ctx context.Context) (adapters.Capture, error) {
	var sent struct {
		Functions []schema.Function
		Stacks    []struct {
			Frames []int
			Weight float64
			Native bool
		}
		SeesCollector bool     `json:"sees_collector"`
		CompileNs     *float64 `json:"compile_ns"`
		Caveat        string
	}
	if err := l.Ask(ctx, "stacks", &sent); err != nil {
		return adapters.Capture{}, err
	}
	capture := adapters.Capture{SeesCollector: sent.SeesCollector, CompileNs: sent.CompileNs, Caveat: sent.Caveat}
	for _, stack := range sent.Stacks {
		frames := make([]schema.Function, len(stack.Frames))
		for i, index := range stack.Frames {
			if index < 0 || index >= len(sent.Functions) || stack.Weight < 0 || stack.Weight > maxCustomReading {
				return adapters.Capture{}, errors.New("the child broke the protocol: a stack needs a weight that is not negative, and frames that are indexes into functions")
			}
			frames[i] = sent.Functions[index]
		}
		capture.Stacks = append(capture.Stacks, adapters.Stack{Frames: frames, Weight: stack.Weight, Native: stack.Native})
	}
	return capture, nil
}
