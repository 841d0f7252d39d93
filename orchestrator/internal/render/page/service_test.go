package page

import (
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

// served has a capacity of 1,000 a second. Its p50 is 1 ms, and its p99 a millisecond for each 100 a second.
func served(rate int) schema.Result {
	result := rendertest.Steady("orders", "go", 1e6)
	result.Params = rendertest.IntParam("rate", rate)
	for i := range result.Processes {
		result.Processes[i].Served = &schema.Served{
			Rate: float64(rate), Connections: 8, CPUs: 1, GeneratorCPUs: 1,
			Latency: schema.Histogram{Ns: []float64{1e6, 1e4 * float64(rate)}, Counts: []float64{900, 100}},
		}
	}
	return result
}

func TestLatencyIsPlottedAgainstTheLoadThatWasHeld(t *testing.T) {
	plots := scalingPlots(document.NewIndex(rendertest.Analysed("", served(200), served(800), served(2000))))
	if len(plots) != 2 {
		t.Fatalf("got %d plots, want those of p50 and p99", len(plots))
	}
	p99 := plots[1]
	if at := p99.Series[0].Points; p99.Y.Name != "p99 latency" || len(at) != 2 || at[1].X != 800 || at[1].Y != 8e6 || !strings.Contains(p99.Note, "rate=2000") {
		t.Errorf("%s has the points %+v, and the note %q", p99.Y.Name, at, p99.Note)
	}
}
