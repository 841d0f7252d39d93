package engine

import (
	"compress/gzip"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// trace is a recording of a real process, with the machine's speed divided out.
type trace struct {
	batches []adapters.Batch
	// slowness is the machine's at each batch, over its average.
	slowness []float64
}

func readTrace(t *testing.T, path string) (recorded trace) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	var yardstick []float64
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		number := func(i int) float64 { value, _ := strconv.ParseFloat(words[i], 64); return value }
		batch := adapters.Batch{Ops: int64(number(0)), ElapsedNs: number(1) * traceTickNs, Readings: map[schema.Metric]float64{}}
		for i, column := range traceColumns {
			if words[3+i] != "-" {
				batch.Readings[column.metric] = number(3+i) * column.unit
			}
		}
		batch.ElapsedNs = max(traceTickNs, batch.ElapsedNs-batch.Readings[schema.StarvedNs])
		recorded.batches, yardstick = append(recorded.batches, batch), append(yardstick, number(2))
	}
	average := stats.Mean(yardstick).Value
	for i := range recorded.batches {
		slowness := stats.Median(yardstick[max(0, i-2):min(len(yardstick), i+3)]) / average
		recorded.slowness = append(recorded.slowness, slowness)
		recorded.batches[i].ElapsedNs /= slowness
		recorded.batches[i].Readings[schema.CPUNs] /= slowness
	}
	return recorded
}

// steadyNs is the time per call over the last ten seconds or so.
func (r trace) steadyNs() float64 {
	var elapsedNs, ops float64
	for _, batch := range r.batches[len(r.batches)*2/3:] {
		elapsedNs, ops = elapsedNs+batch.ElapsedNs, ops+float64(batch.Ops)
	}
	return elapsedNs / ops
}

// slownessAt gives each seed another stretch of the machine's recorded changes of speed.
func (r trace) slownessAt(now time.Duration, seed uint64) float64 {
	return r.slowness[(int(now/traceBatch)+int(seed)*137)%len(r.slowness)]
}

// replay gives each call the cost and readings that the recorded one had.
func (r trace) replay(seed uint64) script {
	at, usedOps := 0, int64(0)
	return func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
		elapsedNs, slowness := 0.0, r.slownessAt(p.bench.now, seed)
		for ops > 0 {
			batch := r.batches[at]
			taken := min(ops, batch.Ops-usedOps)
			share := float64(taken) / float64(batch.Ops)
			ops, usedOps, elapsedNs = ops-taken, usedOps+taken, elapsedNs+share*batch.ElapsedNs*slowness
			for metric, reading := range batch.Readings {
				switch metric {
				case schema.Compiled, schema.RSSBytes:
					before := r.batches[max(0, at-1)].Readings[metric]
					readings[metric] = math.Ceil(before + (reading-before)*float64(usedOps)/float64(batch.Ops))
				case schema.StarvedNs:
				case schema.CPUNs:
					readings[metric] += share * reading * slowness
				default:
					readings[metric] += share * reading
				}
			}
			if usedOps == batch.Ops {
				at, usedOps = at+1, 0
			}
		}
		return time.Duration(elapsedNs)
	}
}

// The bounds are those of the accuracy benchmark, which measures this on live runtimes.
func TestRecordedProcessesAreNeverMeasuredCold(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.trace.gz")
	if len(paths) == 0 {
		t.Fatal("there are no traces")
	}
	for _, path := range paths {
		recorded := readTrace(t, path)
		for _, preset := range []string{"fast", "default"} {
			var ratios, warmups []float64
			for seed := range uint64(20) {
				b := newBench(t)
				b.settings, _ = suite.Preset(preset)
				yardstick, _ := b.contender(func(_ *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
					return time.Duration(float64(ops) * 1e4 * recorded.slownessAt(b.now, seed))
				})
				replayed, _ := b.contender(recorded.replay(seed))
				if !strings.Contains(path, ".dotnet.") {
					replayed.Program.CompilerRest = 0
				}
				outcomes := b.run(seed, yardstick, replayed)
				process := outcomes[1].Process
				if process.Warmup.Cold {
					t.Errorf("%s on %s: gave up while %s", path, preset, process.Warmup.Waiting)
				}
				ratios = append(ratios, nsPerOp(process.Samples)/recorded.steadyNs()/(nsPerOp(outcomes[0].Process.Samples)/1e4))
				warmups = append(warmups, sum(process.Warmup.Samples.ElapsedNs)/1e9)
			}
			mean := stats.Mean(ratios).Value
			t.Logf("%s on %s: %.2f of the steady time (%.2f to %.2f), after %.2f s", path, preset, mean, slices.Min(ratios), slices.Max(ratios), stats.Mean(warmups).Value)
			if math.Abs(mean-1) > 0.15 || slices.Max(ratios) > 1.5 {
				t.Errorf("%s on %s: %.2f of the steady time on average, and up to %.2f", path, preset, mean, slices.Max(ratios))
			}
		}
	}
}
