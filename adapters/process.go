package adapters

import (
	"context"
	"errors"

	"github.com/orchestrate/orchestrate/schema"
)

// ErrTimeout is wrapped by the error of a child that did not answer in time.
var ErrTimeout = errors.New("timed out")

// ErrWrongResult is wrapped by the error of a command whose output was not the expected one.
var ErrWrongResult = errors.New("wrong result")

// ErrNoBenchmark is wrapped by the error of a List that does not find the benchmark asked for.
var ErrNoBenchmark = errors.New("the harness has no benchmark")

// ErrSkipped is the Err of a listed benchmark that skips itself.
var ErrSkipped = errors.New("it skips itself")

// ErrNoTime is the Err of a listed benchmark that passes without giving a time. Its row is skipped.
var ErrNoTime = errors.New("it reports no time per operation")

// Process is a live contender. A method that it cannot offer returns
// errors.ErrUnsupported; after any other error only Close may be called.
type Process interface {
	Info() Info
	// Run times one batch of calls.
	Run(ctx context.Context, request Request) (Batch, error)
	// RunEmpty times the same loop around a function that does nothing.
	RunEmpty(ctx context.Context, ops int64) (Batch, error)
	// TimeCalls times calls one by one, in nanoseconds.
	TimeCalls(ctx context.Context, calls int) ([]float64, error)
	// CallAgain makes one more call, and returns its result as Info does the first.
	CallAgain(ctx context.Context) (*schema.Value, error)
	// Collect forces a full garbage collection.
	Collect(ctx context.Context) error
	// Suspend freezes the process tree, background threads too, until Resume.
	Suspend() error
	Resume() error
	// Close ends the process tree, suspended or not.
	Close() Exit
}

// LeastWaves, times the calls in flight, is the least size of a batch.
const LeastWaves = 4

// Request asks for one batch.
type Request struct {
	Ops int64
	// Sent, if set, is called once the child has been woken, before its reply is awaited.
	Sent func()
}

// Info is what is known of a process after its first call.
type Info struct {
	// PID is 0 when no process stays alive between batches.
	PID                            int
	RuntimeVersion, HarnessVersion string
	// Threads is how many call the function at once, or 0 for the plain loop.
	Threads int
	// InFlight is the same number where those are calls on an event loop or pool, and else 0.
	InFlight int
	// Value is nil when the benchmark returns nothing that can be compared.
	Value       *schema.Value
	ColdStartNs *float64
	// Profiler is set for a launch that asked for one.
	Profiler Profiler
	// Server is set for a service.
	Server Server
	// Probe is set if every call gets the state as the call before left it. It
	// launches another process, which has run its setup and made no call.
	Probe func(ctx context.Context) (Probe, error)
}

// HeapTeller is a Process that can say how its runtime manages memory. Asking may load code, so it comes after all measuring.
type HeapTeller interface {
	Heap(ctx context.Context) (Heap, error)
}

// Heap is as in schema.Runtime.
type Heap struct {
	Collector  string   `json:"collector,omitempty"`
	LimitBytes *float64 `json:"heap_limit_bytes,omitempty"`
}

// Probe is a process that is never measured. It shows what calls do to their state.
type Probe interface {
	// Sketch returns numbers that stand for what the state holds, or none if it cannot tell.
	Sketch(ctx context.Context) ([]float64, error)
	// TimeCall makes one call, and returns its nanoseconds.
	TimeCall(ctx context.Context) (float64, error)
	// Renew runs the setup again.
	Renew(ctx context.Context) error
	Close()
}

// Batch is one sample as a process reports it.
type Batch struct {
	ElapsedNs float64
	// Ops exceeds what was asked for where one call is several operations.
	Ops int64
	// Readings is never nil, and lacks the metrics that are unknown.
	Readings map[schema.Metric]float64
	// RequestBytes and ReplyBytes are the protocol traffic that the batch caused.
	RequestBytes, ReplyBytes int
}

// Exit is what is known of a process once it has ended.
type Exit struct {
	// Output is what it printed, cut to a limit and with secrets hidden.
	Output       string
	PeakRSSBytes *float64
	// Unmeasured gives the reason for metrics that could not be read.
	Unmeasured map[schema.Metric]string
	// Notes go into the contender's row.
	Notes []schema.Warning
	// Err is set if it failed after its last batch, as in a tear-down that checks the work.
	Err error
}

// Failure is an error together with what the failing child printed.
type Failure struct {
	Err    error
	Output string
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }
