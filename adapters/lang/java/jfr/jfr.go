// Package jfr turns what a harness read from the JDK's flight recorder into a profile. It is not an API.
//
// The harness sends classes and methods as the VM knows them. Here they get names that
// are the same in every process and revision, and an origin, from the class path.
package jfr

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

var profileArgs = []string{
	// Without this, a sample in inlined code goes to the nearest safepoint.
	"-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints",
	// An allocation is sampled when a thread's buffer is full, and those grow to megabytes.
	// Much smaller ones cost CPU samples: a tenth of them at 32k, on JDK 17.
	"-XX:TLABSize=128k", "-XX:-ResizeTLAB",
}

// recorderOptions keep a JDK that has no recorder from starting.
const recorderOptions = "-XX:FlightRecorderOptions=stackdepth=1024,retransform=false"

const cutCaveat = "Some stacks were too deep to be read whole; those may include untimed work."

// cutFrame stands for the outer frames of a stack that was too deep.
var cutFrame = schema.Function{Name: "(deep stack)", Origin: schema.OriginLibrary}

// Role is what a method is to a harness.
type Role int

// The roles.
const (
	// Code is the user's, or a library's.
	Code Role = iota
	// Plumbing is left out, so that its time goes to its caller.
	Plumbing
	Loop
	Harness
)

// Subject describes what is profiled.
type Subject struct {
	Classpath []string
	// Own are the jars on it that the project itself has built.
	Own []string
	// Classes are the names that the benchmark's class may have. The jar that holds it is the user's own.
	Classes []string
	// Mark tells the role of a method. Its caller is the nearest one that is no plumbing.
	Mark func(caller, method Method) Role
}

// Equip lets a command's processes be profiled.
func (s Subject) Equip(command child.Command) child.Command {
	command.ProfileArgs = profileArgs
	if _, err := os.Stat(filepath.Join(filepath.Dir(command.Path), "..", "lib", "jfr")); err == nil {
		command.ProfileArgs = append([]string{recorderOptions}, profileArgs...)
	}
	command.Profiler = func(link child.Link) adapters.Profiler {
		return &profiler{Link: link, mark: s.Mark, own: s.ownClasses(), calls: map[[2]Method]call{}}
	}
	return command
}

type profiler struct {
	child.Link
	mark  func(caller, method Method) Role
	own   map[string]bool
	calls map[[2]Method]call
}

// call is what is known of a method under one caller.
type call struct {
	role     Role
	function schema.Function
}

func (p *profiler) End(ctx context.Context) (adapters.Capture, error) {
	capture, err := p.Link.End(ctx)
	var kept []adapters.Stack
	isCut := false
	for _, stack := range capture.Stacks {
		stack.Frames = p.frames(stack.Frames)
		switch {
		case len(stack.Frames) == 0:
			continue
		case stack.Frames[0] == cutFrame:
			isCut = true
		case slices.ContainsFunc(stack.Frames, isLoop):
		case stack.Native, !slices.ContainsFunc(stack.Frames, isWork):
			// Another thread that is in native code is most often waiting for something to do.
			continue
		}
		kept = append(kept, stack)
	}
	capture.Stacks = kept
	if isCut {
		capture.Caveat = strings.TrimSpace(capture.Caveat + " " + cutCaveat)
	}
	return capture, err
}

func isLoop(f schema.Function) bool { return f.Origin == adapters.OriginLoop }

// isWork is false for the frames of a pool's thread between two tasks.
func isWork(f schema.Function) bool {
	return !strings.HasPrefix(f.Where, "java.util.concurrent") && !strings.HasPrefix(f.Where, "jdk.internal.") &&
		(f.Where != "java.lang" || !strings.HasPrefix(f.Name, "Thread."))
}

func (p *profiler) frames(sent []schema.Function) (frames []schema.Function) {
	var caller Method
	for _, frame := range sent {
		method := Method{Class: frame.Where, Name: frame.Name}
		known, found := p.calls[[2]Method{caller, method}]
		if !found {
			known = p.describe(caller, method)
			p.calls[[2]Method{caller, method}] = known
		}
		if known.role != Plumbing {
			frames, caller = append(frames, known.function), method
		}
	}
	return frames
}

func (p *profiler) describe(caller, method Method) call {
	role := Plumbing
	if !method.isPlumbing() {
		role = p.mark(caller, method)
	}
	function := method.function()
	switch {
	case method == Method{}:
		function = cutFrame
	case role == Loop:
		function = schema.Function{Origin: adapters.OriginLoop}
	case role == Harness:
		function.Origin = adapters.OriginHarness
	case p.own[method.Class]:
		function.Origin = schema.OriginOwn
	}
	return call{role, function}
}
