// Package eventpipe profiles a child on .NET through the runtime's diagnostics port. It is not an API.
//
// The runtime samples every managed thread each millisecond, and every 100 KB or so
// of allocation. A trace holds only addresses until it is stopped, when the runtime
// adds where each method lies.
package eventpipe

import (
	"context"
	"fmt"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet/nettrace"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

const caveat = ".NET samples a thread only where it can stop it safely, so most of the time can be charged to a function " +
	"that merely allows that, such as a clock read or an array pool. It hides inlined calls too, so it was profiled with few methods inlined."

// lessInlining leaves the JIT the 16 bytes of IL that it always inlines. Otherwise a hot
// method swallows all that it calls, and the profile has one line.
var lessInlining = []string{"DOTNET_JitExtDefaultPolicyMaxIL=10", "DOTNET_JitExtDefaultPolicyMaxILProf=10", "DOTNET_JitExtDefaultPolicyMaxILRoot=10"}

var providers = map[adapters.ProfileKind]provider{
	adapters.ProfileCPU:   {name: sampleProvider},
	adapters.ProfileAlloc: {name: runtimeProvider, keywords: gcKeyword},
}

// subject is what the harness tells of itself.
type subject struct {
	// Class, Method and Assembly are those of the benchmark's function.
	Class, Method, Assembly string
	TempDir                 string  `json:"temp_dir"`
	CompileNs               float64 `json:"compile_ns"`
}

type profiler struct {
	link    child.Link
	own     []string
	timeout time.Duration
	before  subject
	session *session
}

// Equip lets a command's processes be profiled. Own names the user's assemblies, to which that of the function is added.
func Equip(command child.Command, own []string, timeout time.Duration) child.Command {
	command.ProfileEnv = lessInlining
	command.Profiler = func(link child.Link) adapters.Profiler { return &profiler{link: link, own: own, timeout: timeout} }
	return command
}

func (p *profiler) Begin(ctx context.Context, kind adapters.ProfileKind) (err error) {
	ctx, cancel := p.bounded(ctx)
	defer cancel()
	if err := p.link.Ask(ctx, "subject", &p.before); err != nil {
		return err
	}
	p.session, err = startSession(ctx, port{pid: p.link.PID, tempDir: p.before.TempDir}, providers[kind])
	return err
}

func (p *profiler) End(ctx context.Context) (adapters.Capture, error) {
	ctx, cancel := p.bounded(ctx)
	defer cancel()
	var after subject
	if err := p.link.Ask(ctx, "subject", &after); err != nil {
		return adapters.Capture{}, err
	}
	trace, err := p.session.stop(ctx)
	if err != nil {
		return adapters.Capture{}, fmt.Errorf("stopping the trace: %w", err)
	}
	events, err := nettrace.Read(trace)
	if err != nil {
		return adapters.Capture{}, err
	}
	stacks := stacksOf(events, newCodeMap(events, append([]string{after.Assembly}, p.own...)), functionOf(after.Class, after.Method))
	return adapters.Capture{Stacks: stacks, Caveat: caveat, CompileNs: new(after.CompileNs - p.before.CompileNs)}, nil
}

func (p *profiler) bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	if p.timeout <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, p.timeout, adapters.ErrTimeout)
}
