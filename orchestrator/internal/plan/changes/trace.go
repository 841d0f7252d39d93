package changes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/recall"
	"github.com/orchestrate/orchestrate/adapters/proc/watch"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// A process is watched for this much timed work. Less will do where the code that it could call is known.
	traceTime, traceTimeWithCode = 300 * time.Millisecond, 30 * time.Millisecond
	// patience ends the watching of a benchmark whose time goes into its set-up.
	patience = 3 * time.Second
	mostOps  = 1e9
	// traceVersion must change with what a trace holds, since traces are cached.
	traceVersion = "1"
)

// trace is what one short process used and returned.
type trace struct {
	watch.Seen
	Value *schema.Value
}

// traceOf reuses that of an earlier run, which is mostly of the same base.
func traceOf(ctx context.Context, side Side, code *adapters.Code) (*trace, error) {
	if side.Program.InLoop() {
		return nil, errors.New(cmp.Or(side.Program.OwnLoop.Reason, "it runs in its harness's own loop"))
	}
	implementation, err := json.Marshal(side.Job.Implementation)
	if err != nil || side.Program.Build.Digest == "" {
		return nil, errors.New("its build is not known")
	}
	key := cache.NewKey("trace", traceVersion, side.Program.Build.Digest, side.Name, string(implementation), fmt.Sprint(code == nil))
	return recall.Do(ctx, side.Job, key, func(w *watch.Watch) (*trace, error) { return follow(ctx, side, code, w) })
}

func follow(ctx context.Context, side Side, code *adapters.Code, w *watch.Watch) (*trace, error) {
	length := traceTime
	if code != nil && watch.Functions {
		w.Entries, length = code.Entries, traceTimeWithCode
	}
	process, err := side.Program.Launch(ctx, adapters.Launch{Watch: w})
	if err != nil {
		return nil, fmt.Errorf("it could not be watched: %w", err)
	}
	value := process.Info().Value
	err = exercise(ctx, process, length)
	switch err = cmp.Or(err, process.Close().Err); {
	case err != nil:
		return nil, fmt.Errorf("it could not be watched: %w", err)
	case len(w.Args) == 0:
		return nil, errors.New("its adapter cannot show what it runs")
	case w.Unseen != "":
		return nil, errors.New("it " + w.Unseen)
	case code == nil:
		w.Paths[w.Args[0]] = watch.Use{Opens: 1}
	case !watch.Functions:
		w.Ran = slices.Collect(maps.Values(code.Entries))
	}
	return &trace{w.Seen, value}, nil
}

// exercise runs growing batches, as one call would miss what happens now and then.
func exercise(ctx context.Context, process adapters.Process, length time.Duration) error {
	start, left := time.Now(), float64(length)
	for ops := 1.0; left > 0 && time.Since(start) < patience; {
		batch, err := process.Run(ctx, adapters.Request{Ops: int64(ops)})
		if err != nil || ops >= mostOps {
			return err
		}
		left -= batch.ElapsedNs
		ops = min(mostOps, max(ops, ops*min(100, 1.2*left/max(1, batch.ElapsedNs))))
	}
	return nil
}
