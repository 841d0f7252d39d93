package adapters

import (
	"context"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// Traffic is what all services of a case are sent.
type Traffic struct {
	Requests []HTTPRequest
	// Connections is 0 for the usual number.
	Connections int
	// Duration is how long each process gets requests at a fixed rate, or 0 for the usual.
	Duration time.Duration
	// Unchecked lets the body of a response differ from one time to the next.
	Unchecked bool
}

// HTTPRequest is one kind of request.
type HTTPRequest struct {
	// Path starts with a slash, and may hold a query. In it, {name} stands for the value of a param.
	Path string `yaml:"path" jsonschema:"required"`
	// Method is by default GET, or POST where there is a body.
	Method string `yaml:"method"`
	// Headers are written as in "Accept: text/html".
	Headers []string `yaml:"headers"`
	// Body is a file to send.
	Body Path `yaml:"body"`
	// Status is the one that every response must have. By default any from 200 to 299 will do.
	Status int `yaml:"status"`
	// Weight says how often it is sent, beside the others. The default is 1.
	Weight *float64 `yaml:"weight"`
}

// Server is the process of a service. Its Run keeps all connections busy.
type Server interface {
	// Connections is the least number of requests in a batch.
	Connections() int
	// Offer sends requests when they are due, whether or not earlier ones have been answered.
	Offer(ctx context.Context, schedule Schedule) (schema.Served, error)
}

// Schedule has requests arrive at random moments, which its seed decides.
type Schedule struct {
	// Rate is in requests a second.
	Rate float64
	// LeadIn comes before Length, and is not recorded.
	LeadIn, Length time.Duration
	Seed           uint64
}
