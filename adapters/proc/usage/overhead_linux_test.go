package usage

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/orchestrate/orchestrate/adapters"
)

// stopwatch times what lies beneath Observe, so that the rest is Observe's own.
type stopwatch struct {
	adapters.Process
	last time.Duration
}

func (s *stopwatch) Run(ctx context.Context, request adapters.Request) (adapters.Batch, error) {
	began := time.Now()
	defer func() { s.last = time.Since(began) }()
	return s.Process.Run(ctx, request)
}

// BenchmarkOverhead runs batches of a few milliseconds in one process. The monitor reads
// between batches, so it can disturb only the next one. Each iteration times one
// batch that follows a reading and one that does not, in random order.
func BenchmarkOverhead(b *testing.B) {
	for _, runtime := range []string{"go", "java", "dotnet", "node"} {
		b.Run(runtime, func(b *testing.B) {
			plain := &stopwatch{Process: startLoad(b, "churn", runtime)}
			watched := Observe(plain)
			defer watched.Close()
			ops := int64(100)
			elapsedNs := func(process adapters.Process) float64 {
				batch, err := process.Run(b.Context(), adapters.Request{Ops: ops})
				if err != nil {
					b.Fatal(err)
				}
				return batch.ElapsedNs
			}
			for began := time.Now(); time.Since(began) < time.Second/2; {
				ops = int64(1 + float64(ops)*5e6/elapsedNs(watched))
			}
			var logRatios []float64
			var cost time.Duration
			for random := rand.New(rand.NewPCG(1, 2)); b.Loop(); {
				// The batch that Observe wraps comes before its reading, and is not used.
				var afterReading, afterNone float64
				for _, reads := range random.Perm(2) {
					if reads == 0 {
						_, _ = plain.Run(b.Context(), adapters.Request{Ops: 1})
						afterNone = elapsedNs(plain)
						continue
					}
					began := time.Now()
					_, _ = watched.Run(b.Context(), adapters.Request{Ops: 1})
					cost += time.Since(began) - plain.last
					afterReading = elapsedNs(plain)
				}
				logRatios = append(logRatios, math.Log(afterReading/afterNone))
			}
			mean, deviation := stat.MeanStdDev(logRatios, nil)
			b.ReportMetric(100*math.Expm1(mean), "%slower")
			b.ReportMetric(100*1.96*deviation/math.Sqrt(float64(b.N)), "±%")
			b.ReportMetric(float64(cost.Microseconds())/float64(b.N), "µs/reading")
			b.ReportMetric(0, "ns/op")
		})
	}
}
