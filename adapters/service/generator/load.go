package generator

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/clock"
	"github.com/orchestrate/orchestrate/schema"
)

// leastPatience is how far a server may fall behind a schedule before the rest of it is given up.
const leastPatience = 3 * time.Second

// tally gathers what the connections meet.
type tally struct {
	failed     atomic.Int64
	firstError atomic.Pointer[error]
	fault      atomic.Pointer[Fault]
}

// count says whether a request succeeded.
func (t *tally) count(err error) bool {
	if err == nil {
		return true
	}
	if fault, fatal := errors.AsType[*Fault](err); fatal {
		t.fault.CompareAndSwap(nil, fault)
	}
	t.failed.Add(1)
	t.firstError.CompareAndSwap(nil, new(err))
	return false
}

func (t *tally) close(reply Reply) (Reply, error) {
	if fault := t.fault.Load(); fault != nil {
		return Reply{}, fault
	}
	if err := t.firstError.Load(); err != nil {
		reply.FirstError = (*err).Error()
	}
	return reply, nil
}

// flood has every connection send its next request as soon as it has a response.
func (c *client) flood(requests int64) (Reply, error) {
	if err := c.open(); err != nil {
		return Reply{}, err
	}
	var (
		t       tally
		next    atomic.Int64
		senders sync.WaitGroup
	)
	elapsed := clock.Start()
	for _, over := range c.connections {
		senders.Go(func() {
			for n := next.Add(1); n <= requests && t.fault.Load() == nil; n = next.Add(1) {
				t.count(c.send(over, c.kindOf(c.sent+n)))
			}
		})
	}
	senders.Wait()
	c.sent += requests
	return t.close(Reply{ElapsedNs: float64(elapsed()), Answered: requests - t.failed.Load(), Failed: t.failed.Load()})
}

// dueRequest is one entry of a schedule.
type dueRequest struct {
	kind     int
	at       time.Duration
	recorded bool
}

// offering is a schedule under way.
type offering struct {
	tally
	now func() time.Duration
	// free has a token for each connection in idle.
	free chan struct{}

	mutex sync.Mutex
	// idle is a stack, so that a light load keeps to a few connections, as a client's pool does.
	idle          []chan dueRequest
	latency, late *hdrhistogram.Histogram
	errors        int64
}

// offer times each request from when it was due, so that a server which stalls is
// charged for every request that had to wait, also for a free connection.
func (c *client) offer(schedule adapters.Schedule) (Reply, error) {
	alarm, err := newAlarm(c.Spin)
	if err != nil {
		return Reply{}, err
	}
	defer alarm.close()
	if err := c.open(); err != nil {
		return Reply{}, err
	}
	o := &offering{free: make(chan struct{}, len(c.connections)), latency: newHistogram(), late: newHistogram()}
	var senders sync.WaitGroup
	for _, over := range c.connections {
		inbox := make(chan dueRequest, 1)
		o.release(inbox)
		senders.Go(func() {
			for request := range inbox {
				o.record(request, c.send(over, request.kind))
				o.release(inbox)
			}
		})
	}
	runtime.GC()
	o.now = clock.Start()
	unsent := o.dispatch(schedule, alarm, c.kindOf)
	for range c.connections {
		close(o.take())
	}
	senders.Wait()
	return o.close(Reply{Served: schema.Served{
		Rate: schedule.Rate, Connections: c.Connections, Latency: sparse(o.latency), Errors: o.errors, Unsent: unsent,
		LateP50Ns: float64(o.late.ValueAtPercentile(50)), LateP99Ns: float64(o.late.ValueAtPercentile(99)),
	}})
}

// dispatch hands out requests at the moments of a Poisson process, as independent users would send them.
func (o *offering) dispatch(schedule adapters.Schedule, alarm *alarm, kindOf func(int64) int) (unsent int64) {
	random := rand.New(rand.NewPCG(schedule.Seed, 0))
	leadIn := int64(schedule.Rate * schedule.LeadIn.Seconds())
	total := leadIn + int64(math.Ceil(schedule.Rate*schedule.Length.Seconds()))
	var due, heldUntil time.Duration
	for n := range total {
		due += time.Duration(random.ExpFloat64() / schedule.Rate * float64(time.Second))
		for wait := due - o.now(); wait > 0; wait = due - o.now() {
			alarm.sleep(wait)
		}
		held := len(o.free) == 0
		inbox := o.take()
		now := o.now()
		if now-due > max(leastPatience, schedule.Length) || o.fault.Load() != nil {
			o.release(inbox)
			return total - max(n, leadIn)
		}
		// Waiting for a connection, and catching up afterwards, is the server's doing.
		if held {
			heldUntil = now
		} else if n >= leadIn && due > heldUntil {
			_ = o.late.RecordValue(int64(now - due))
		}
		inbox <- dueRequest{kind: kindOf(n), at: due, recorded: n >= leadIn}
	}
	return 0
}

func (o *offering) take() chan dueRequest {
	<-o.free
	o.mutex.Lock()
	defer o.mutex.Unlock()
	inbox := o.idle[len(o.idle)-1]
	o.idle = o.idle[:len(o.idle)-1]
	return inbox
}

func (o *offering) release(inbox chan dueRequest) {
	o.mutex.Lock()
	o.idle = append(o.idle, inbox)
	o.mutex.Unlock()
	o.free <- struct{}{}
}

func (o *offering) record(request dueRequest, err error) {
	latency, succeeded := o.now()-request.at, o.count(err)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	switch {
	case !request.recorded:
	case succeeded:
		_ = o.latency.RecordValue(min(int64(latency), o.latency.HighestTrackableValue()))
	default:
		o.errors++
	}
}

func newHistogram() *hdrhistogram.Histogram { return hdrhistogram.New(1, int64(24*time.Hour), 3) }

func sparse(histogram *hdrhistogram.Histogram) (kept schema.Histogram) {
	for _, bar := range histogram.Distribution() {
		if bar.Count > 0 {
			kept.Ns, kept.Counts = append(kept.Ns, float64((bar.From+bar.To)/2)), append(kept.Counts, float64(bar.Count))
		}
	}
	return kept
}
