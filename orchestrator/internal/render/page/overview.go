package page

import (
	"cmp"
	"math"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// A cell's Order grows with how badly its result did, and the script sorts the largest first.
const (
	unsorted = 0
	worst    = math.MaxFloat32
)

// overview is the sortable table, and what its legend must add.
func overview(x *document.Index, notes *document.Footnotes, w warnings) (table, string) {
	if len(x.Benchmarks) == 0 {
		return table{}, ""
	}
	benchmarks := map[string]*document.Benchmark{}
	for _, b := range x.Benchmarks {
		benchmarks[b.Anchor] = b
	}
	source, complete := document.SortableMatrix, completeMatrixRow
	if x.IsChange() {
		source, complete = document.ChangeTable, completeChangeRow
	}
	plain := document.SpellSigns(source(x, notes))
	t := tableOf(plain)
	for _, r := range t.Rows {
		if b := benchmarks[r.Cells[0].Anchor]; b != nil {
			complete(x, t, r.Cells, b, w)
		}
	}
	if x.IsChange() {
		return t, ""
	}
	return t, document.MatrixLegend(plain)
}

func completeMatrixRow(x *document.Index, _ table, cells []cell, b *document.Benchmark, w warnings) {
	for i, runtime := range x.RuntimeNames {
		result, c := b.On(runtime), &cells[1+i]
		c.about(x, result, w)
		c.Below = cmp.Or(c.Below, x.UncomparedDetail(result))
		switch {
		case broke(result), rose(result):
			c.Order = worst
		case document.Compared(result):
			c.Order = result.Comparison.Ratio
		case !document.Timed(result):
			c.Order = unsorted
		case hasPeers(x, runtime):
			c.Order = behindBestRival(b, runtime)
		}
	}
}

func completeChangeRow(x *document.Index, t table, cells []cell, b *document.Benchmark, w warnings) {
	runtime := cells[1].Text
	before, after := b.On(x.Labels.Earlier(runtime)), b.On(runtime)
	if x.Labels.IsEarlier(runtime) {
		before, after = after, nil
	}
	for name, result := range map[string]*schema.Result{"old": before, "new": after} {
		if i := t.column(name); i >= 0 {
			if cells[i].about(x, result, w); broke(result) {
				cells[i].Order = worst
			}
		}
	}
	if i := t.column("change"); i >= 0 && (broke(after) || rose(after)) {
		cells[i].Order = worst
	}
}

func broke(result *schema.Result) bool {
	return result != nil && result.Status.Broken()
}

// rose is true of a figure that has no ratio because its baseline's is zero.
func rose(result *schema.Result) bool {
	return document.Timed(result) && result.Comparison != nil && result.Comparison.Ratio == 0 && result.Comparison.Verdict == schema.VerdictSlower
}

// hasPeers is true of a column that sorts by ratio, in which a time has no place.
func hasPeers(x *document.Index, runtime string) bool {
	for _, other := range x.RuntimeNames {
		if other != runtime && x.Labels.Peers(other) == x.Labels.Peers(runtime) {
			return true
		}
	}
	return false
}

// behindBestRival sorts a baseline, whose own ratio is 1 in every row.
func behindBestRival(b *document.Benchmark, baseline string) float64 {
	behind := float64(unsorted)
	for _, rival := range b.Results {
		if document.Compared(rival) && rival.Comparison.Baseline == baseline {
			behind = max(behind, 1/rival.Comparison.Ratio)
		}
	}
	return behind
}
