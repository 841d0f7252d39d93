package generator

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sort"
	"time"
)

const (
	usualConnections = 64
	// fewConnections are for a server that closes each after one response. More, all
	// connecting at once, would overflow a short backlog, and wait a second to try again.
	fewConnections = 4
	pollEvery      = 500 * time.Microsecond
)

// client holds the connections to one server, and what its responses must be.
type client struct {
	Target
	connections []*connection
	// first has the first response to each kind of request.
	first []*reference
	// shares are the running totals of the requests' weights, as parts of 1.
	shares []float64
	sent   int64
}

func newClient(target Target) *client {
	c := &client{Target: target, first: make([]*reference, len(target.Requests))}
	c.connections = []*connection{{target: &c.Target}}
	total := 0.0
	for _, request := range target.Requests {
		total += request.Weight
		c.shares = append(c.shares, total)
	}
	for i := range c.shares {
		c.shares[i] /= total
	}
	return c
}

// kindOf picks the nth request. Steps of the golden ratio give even a short run of them the right mix.
func (c *client) kindOf(n int64) int {
	_, place := math.Modf(float64(n) * (math.Phi - 1))
	return sort.SearchFloat64s(c.shares, place)
}

// await ends with the first response that does not say that the server is still starting.
func (c *client) await() error {
	alarm, err := newAlarm(false)
	if err != nil {
		return err
	}
	defer alarm.close()
	request := &c.Requests[0]
	for start := time.Now(); ; alarm.sleep(pollEvery) {
		got, err := c.connections[0].exchange(request)
		if _, fatal := errors.AsType[*Fault](err); fatal {
			return err
		}
		if err == nil && (got.status != http.StatusServiceUnavailable || request.Status == got.status) {
			return c.judge(0, got)
		}
		if time.Since(start) < c.Timeout {
			continue
		}
		if errors.Is(err, errNoListener) {
			return &Fault{TimedOut: true, Text: fmt.Sprintf("it did not listen at 127.0.0.1 within %v; have it use the port that it gets as {port} and in PORT, or raise --timeout", c.Timeout)}
		}
		return &Fault{TimedOut: true, Text: fmt.Sprintf("it was not ready within %v: %v", c.Timeout, cmp.Or(err, c.judge(0, got)))}
	}
}

func (c *client) survey() (reply Reply, err error) {
	for kind := range c.Requests {
		if c.first[kind] == nil {
			if err := c.send(c.connections[0], kind); err != nil {
				return reply, err
			}
		}
		reply.Responses = append(reply.Responses, c.first[kind].text)
	}
	if c.connections[0].socket == nil {
		c.Connections = cmp.Or(c.Connections, fewConnections)
	}
	c.Connections = cmp.Or(c.Connections, usualConnections)
	return Reply{Responses: reply.Responses, Connections: c.Connections}, nil
}

// open has the server accept one connection at a time. A request that fails here is not yet counted.
func (c *client) open() error {
	for len(c.connections) < c.Connections {
		next := &connection{target: &c.Target}
		c.connections = append(c.connections, next)
		if fault, fatal := errors.AsType[*Fault](c.send(next, 0)); fatal {
			if fault.TimedOut {
				fault.Text += fmt.Sprintf(". If it serves only %d at a time, say so with --connections", len(c.connections)-1)
			}
			return fault
		}
	}
	return nil
}

// send returns a *Fault where there is no use in going on, and any other error for one failed request.
func (c *client) send(over *connection, kind int) error {
	got, err := over.exchange(&c.Requests[kind])
	if err != nil {
		return err
	}
	return c.judge(kind, got)
}

func (c *client) judge(kind int, got response) error {
	request, first := &c.Requests[kind], c.first[kind]
	switch {
	case got.status != request.Status && (request.Status != 0 || got.status/100 != 2):
		return fmt.Errorf("%s %s got the status %d %s%s", request.Method, request.Path, got.status, http.StatusText(got.status), got.excerpt())
	case first == nil:
		c.first[kind] = referenceOf(got)
	case !c.Unchecked && !first.matches(got):
		before, after := parting(first.text, got.canonical())
		return &Fault{Wrong: true, Text: fmt.Sprintf("%s %s got %q at first and %q later; if its responses are meant to vary, give --no-check, or check: false in a suite",
			request.Method, request.Path, before, after)}
	}
	return nil
}
