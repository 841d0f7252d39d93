// Package generator is the process that sends a service its requests. It is this same
// program, started again with Argument. It is not an API.
//
// Being a process of its own, it can have CPUs that the server does not, and nothing
// that the orchestrator does delays it. It connects to 127.0.0.1 only.
package generator

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// Argument turns any program that imports this package into a generator.
const Argument = "--internal-generator"

// heapBytes is how much garbage may gather. Collecting it sooner would delay requests.
const heapBytes = 64 << 20

// Order asks for one thing. Orders and replies are gob on standard input and output.
type Order struct {
	// Target comes first.
	Target *Target
	// Await asks for the first response, and Survey then for one to each kind of request.
	Await, Survey bool
	// Flood is a number of requests to send as fast as they are answered.
	Flood    int64
	Schedule *adapters.Schedule
}

// Target is a server and what to send it.
type Target struct {
	Port     int
	Requests []Request
	// Connections is 0 for the usual number.
	Connections int
	Unchecked   bool
	Timeout     time.Duration
	// Spin lets the generator keep its CPU busy for the last moment before a request is due.
	Spin bool
}

// Request is ready to be sent.
type Request struct {
	Method, Path string
	Wire         []byte
	// Status is 0 for any success.
	Status int
	Weight float64
}

// Reply is what came of an order.
type Reply struct {
	// Fault is set if the server cannot be measured any further.
	Fault *Fault
	// Responses answer a survey, in the form in which they are compared.
	Responses   []string
	Connections int
	// Answered and Failed count a flood's requests.
	Answered, Failed int64
	ElapsedNs        float64
	Served           schema.Served
	// FirstError says why a request failed, if any did.
	FirstError string
}

// Fault is an error that can cross a pipe.
type Fault struct {
	Text            string
	TimedOut, Wrong bool
}

func (f *Fault) Error() string { return f.Text }

// Is tells the kinds of failure apart.
func (f *Fault) Is(kind error) bool {
	return f.TimedOut && kind == adapters.ErrTimeout || f.Wrong && kind == adapters.ErrWrongResult
}

// Taking over here, and not in main, also works in any test's executable.
func init() {
	if len(os.Args) != 2 || os.Args[1] != Argument {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(heapBytes)
	// During init a goroutine is tied to its thread, and each wait would cost a switch of threads.
	ended := make(chan error)
	go func() { ended <- serve(os.Stdin, os.Stdout) }()
	if err := <-ended; !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(input io.Reader, output io.Writer) error {
	orders, replies := gob.NewDecoder(input), gob.NewEncoder(output)
	var c *client
	for {
		var order Order
		if err := orders.Decode(&order); err != nil {
			return err
		}
		if order.Target != nil {
			c = newClient(*order.Target)
		}
		reply, err := c.obey(order)
		if err != nil && !errors.As(err, &reply.Fault) {
			reply.Fault = &Fault{Text: err.Error()}
		}
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
}

func (c *client) obey(order Order) (Reply, error) {
	switch {
	case order.Await:
		return Reply{}, c.await()
	case order.Survey:
		return c.survey()
	case order.Flood > 0:
		return c.flood(order.Flood)
	case order.Schedule != nil:
		return c.offer(*order.Schedule)
	}
	return Reply{}, nil
}
