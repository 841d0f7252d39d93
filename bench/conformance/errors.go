package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// compareErrors has each row compared with itself, so that the true ratio is 1. A harness's own
// comparison divides the times of two runs, which together may measure for as long as our whole run took.
func compareErrors(ctx context.Context, h harness, p project) (string, error) {
	var ourLogs, theirLogs, timeRatios []float64
	var took time.Duration
	for range *trials {
		start := time.Now()
		ours, err := ourRows(ctx, p, h.key, "a", "b")
		if err != nil {
			return "", err
		}
		took, p.length = took+time.Since(start), time.Since(start)/time.Duration(len(ours))
		before, errBefore := h.own(ctx, p)
		after, errAfter := h.own(ctx, p)
		if len(before) == 0 || len(before) != len(after) {
			return "", errors.Join(errors.New("its own harness did not give the same rows twice"), errBefore, errAfter)
		}
		for i, own := range before {
			if at := slices.IndexFunc(ours, func(r row) bool { return r.ratio > 0 && r.standsFor(own) }); at >= 0 {
				ourLogs, theirLogs = append(ourLogs, math.Log(ours[at].ratio)), append(theirLogs, math.Log(after[i].ns/own.ns))
				timeRatios = append(timeRatios, 2*ours[at].ns/(own.ns+after[i].ns))
			}
		}
	}
	rmsPct := func(logs []float64) float64 { return 100 * floats.Norm(logs, 2) / math.Sqrt(float64(len(logs))) }
	return fmt.Sprintf("over %d ratios, in %.1f s a trial: rms error %.2f%% here and %.2f%% under its harness; our time is %.2f of its",
		len(ourLogs), took.Seconds()/float64(*trials), rmsPct(ourLogs), rmsPct(theirLogs), stat.GeometricMean(timeRatios, nil)), nil
}
