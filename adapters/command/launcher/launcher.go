// Package launcher is a small process that starts commands and times them. It
// is this same program, started again with Argument. It is not an API.
//
// The orchestrator cannot do the launching itself. Linux reports a child's peak
// memory as at least that of its parent, and adds a child's I/O to its parent's,
// so the parent has to be small and to do nothing else.
package launcher

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"

	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/adapters/proc/clock"
	"github.com/orchestrate/orchestrate/schema"
)

// Argument turns any program that imports this package into a launcher. Two
// temporary files follow it, for the commands' standard output and error.
const Argument = "--internal-launcher"

// tidyEvery is the number of launches between two collections.
const tidyEvery = 256

// Request is one launch. Requests and replies are gob on standard input and output.
type Request struct {
	Args []string
	// Input is the file for standard input, or empty for the null device.
	Input string
	// KeepOutput is false to send standard output to the null device.
	KeepOutput bool
	// Weigh asks for peak memory alone, by a way that is too slow to be timed.
	Weigh bool
}

// Reply is what came of a launch.
type Reply struct {
	// Error is set if the command did not start or was ended by a signal.
	Error     string
	ExitCode  int
	ElapsedNs float64
	Readings  []Reading
	// Unmeasured gives the reason for a metric the first time that it is missing.
	Unmeasured map[schema.Metric]string
	// TooSmall is true when the command's memory was hidden by the launcher's own.
	TooSmall bool
	// Alone is true when it is certain that no command has left anything running.
	Alone bool
	// LeftRunning is true when it is certain that this command has.
	LeftRunning bool
}

// Reading is one metric of a launch.
type Reading struct {
	Metric schema.Metric
	Value  float64
}

// Taking over here, and not in main, also works in any test's executable.
func init() {
	if len(os.Args) != 4 || os.Args[1] != Argument {
		return
	}
	if err := serve(os.Args[2], os.Args[3]); !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(stdout, stderr string) error {
	// Nothing of ours may run, or read a file, while a command is timed.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1)
	runtime.LockOSThread()
	requests, replies := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	l, err := newLauncher(stdout, stderr)
	if err != nil {
		return err
	}
	explained := map[schema.Metric]bool{}
	wasAlone := l.meter.alone()
	for launches := 0; ; launches++ {
		var request Request
		if err := requests.Decode(&request); err != nil {
			return err
		}
		if launches%tidyEvery == tidyEvery-1 {
			runtime.GC()
		}
		reply := Reply{Unmeasured: map[schema.Metric]string{}}
		if err := l.launch(request, &reply); err != nil {
			reply.Error = err.Error()
		}
		reply.Alone = l.meter.alone()
		reply.LeftRunning, wasAlone = wasAlone && !reply.Alone, reply.Alone
		for metric := range reply.Unmeasured {
			if explained[metric] {
				delete(reply.Unmeasured, metric)
			}
			explained[metric] = true
		}
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
}

type launcher struct {
	env                  []string
	stdout, stderr, null *os.File
	paths                map[string]string
	meter                *meter
}

func newLauncher(stdout, stderr string) (*launcher, error) {
	l := &launcher{env: os.Environ(), paths: map[string]string{}, meter: newMeter()}
	var errs [3]error
	l.stdout, errs[0] = os.OpenFile(stdout, os.O_WRONLY|os.O_APPEND, 0)
	l.stderr, errs[1] = os.OpenFile(stderr, os.O_WRONLY|os.O_APPEND, 0)
	l.null, errs[2] = os.OpenFile(os.DevNull, os.O_RDWR, 0)
	return l, errors.Join(errs[:]...)
}

func (l *launcher) launch(request Request, reply *Reply) error {
	path, err := l.find(request.Args[0])
	if err != nil {
		return err
	}
	stdin, stdout := l.null, l.null
	if request.Input != "" {
		if stdin, err = os.Open(request.Input); err != nil {
			return err
		}
		defer stdin.Close()
	}
	if request.KeepOutput {
		stdout = l.stdout
	}
	attr := &os.ProcAttr{Env: l.env, Files: []*os.File{stdin, stdout, l.stderr}, Sys: child.Attributes(request.Args)}
	if request.Weigh {
		return weigh(path, request.Args[1:], attr, reply)
	}

	l.meter.begin()
	elapsed := clock.Start()
	state, err := run(path, request.Args, attr)
	reply.ElapsedNs = float64(elapsed())
	l.meter.end(state, reply)
	if err != nil {
		return err
	}
	if !state.Exited() {
		return fmt.Errorf("ended by %v", state)
	}
	reply.ExitCode = state.ExitCode()
	reply.record(schema.CPUNs, float64(state.UserTime()+state.SystemTime()), nil)
	return nil
}

// find searches no sooner than it must, as an earlier step may make the program.
func (l *launcher) find(program string) (path string, err error) {
	if l.paths[program] == "" {
		if path, err = exec.LookPath(program); err != nil {
			return "", fmt.Errorf("cannot run %q: %w; name a program, or ask for a shell", program, errors.Unwrap(err))
		}
		l.paths[program] = path
	}
	return l.paths[program], nil
}

func run(path string, args []string, attr *os.ProcAttr) (*os.ProcessState, error) {
	process, err := os.StartProcess(path, args, attr)
	if err != nil {
		return nil, err
	}
	return process.Wait()
}

// record keeps a reading, or the reason that there is none.
func (r *Reply) record(metric schema.Metric, value float64, err error) {
	if err != nil {
		r.Unmeasured[metric] = err.Error()
		return
	}
	r.Readings = append(r.Readings, Reading{metric, value})
}
