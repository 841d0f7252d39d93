package driver

import (
	"context"

	"github.com/orchestrate/orchestrate/adapters"
)

// Divided is a Harness of several programs, whose List must call their benchmarks. It
// calls none of a program whose digest is in the job's Identical.
type Divided interface {
	// Programs gives the programs that can be built, with their Build and Sources alone.
	Programs(ctx context.Context, job adapters.Job) []adapters.Program
}

// programs gives nothing where benchmarks are chosen by name or params, which takes the whole list.
func (d *Driver[T, P]) programs(ctx context.Context, job adapters.Job) []adapters.Program {
	if s := job.Implementation.(P).selection(); job.Wanted != nil || s.Benchmark != "" || len(s.Names)+len(job.Params) > 0 {
		return nil
	}
	suite := d.suite(job)
	suite.mutex.Lock()
	defer suite.mutex.Unlock()
	d.build(ctx, job, suite)
	if divided, ok := suite.harness.(Divided); ok && suite.err == nil {
		return divided.Programs(ctx, job)
	}
	return nil
}
