package suite

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/schema"
)

// concurrencyParam tells the cases of --concurrency apart. No function receives it.
const concurrencyParam = "concurrency"

// multiplyByConcurrency makes a case of each number of calls in flight.
func (p *Plan) multiplyByConcurrency(flags []string) error {
	counts, err := parseCounts(flags, "calls")
	if err != nil {
		return fmt.Errorf("--concurrency: %w", err)
	}
	if counts == nil {
		return nil
	}
	var cases []Case
	total := 0
	for _, c := range p.Cases {
		if total += len(counts) * len(c.Contenders); total > maxContenders {
			return fmt.Errorf("with --concurrency, the suite is past the limit of %d contenders; give fewer counts", maxContenders)
		}
		if slices.ContainsFunc(c.Params, func(param schema.Param) bool { return param.Name == concurrencyParam }) {
			return fmt.Errorf("%s has a param called concurrency; rename it, or leave out --concurrency", c.Benchmark)
		}
		for _, count := range counts {
			twin := c
			twin.Params = append(slices.Clone(c.Params), schema.Param{Name: concurrencyParam, Value: schema.Value{Type: schema.TypeInt, Text: strconv.Itoa(count)}})
			twin.Contenders, twin.inFlight = slices.Clone(c.Contenders), count
			cases = append(cases, twin)
		}
	}
	p.Cases = cases
	return nil
}

// checkConcurrency is for the contenders that the options have left.
func (p *Plan) checkConcurrency() error {
	for _, c := range p.Cases {
		for _, contender := range c.Contenders {
			switch {
			case c.inFlight == 0:
			case isService(contender):
				return errors.New("--concurrency is for functions; for a service, give connections in its suite")
			case contender.Lists() || contender.Runtime.Via == command.Adapter:
				return fmt.Errorf("--concurrency is for plain functions, and %s is for the adapter %s", c.Benchmark, contender.Runtime.Via.Name)
			case contender.Runtime.Labels.Threads > 0:
				return errors.New("--concurrency and threads are two ways to overlap calls; leave out one of them")
			}
		}
	}
	return nil
}

// Complete adds to a contender's job what all in the case share, whichever revision they are of.
func (c *Case) Complete(job *adapters.Job) {
	if job.Traffic, job.Threads.InFlight = c.Traffic, c.inFlight; c.inFlight > 0 {
		job.Params = slices.DeleteFunc(slices.Clone(job.Params), func(param schema.Param) bool { return param.Name == concurrencyParam })
	}
}
