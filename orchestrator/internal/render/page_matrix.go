package render

// pageMatrix folds each runtime's three cells into one. Groups become a second
// line, and all means come last, so that the rows can be sorted freely.
func pageMatrix(x *index, notes *footnotes) table {
	m := matrix{x, notes, withIntervals}
	t := table{Keys: 1, Columns: []column{left("benchmark")}}
	for _, runtime := range x.runtimes {
		t.Columns = append(t.Columns, right(runtime))
	}
	for _, g := range x.groups {
		for _, b := range g.benchmarks {
			r := folded(m.benchmarkRow(b))
			r.Cells[0].Below = g.name
			for i, runtime := range x.runtimes {
				// A time must not be sorted among ratios.
				if result := b.on(runtime); runtime != x.Baseline && !compared(result) {
					r.Cells[1+i].Order = 0
				}
			}
			t.Rows = append(t.Rows, r)
		}
	}
	means := meansByGroup(x)
	for _, g := range x.groups {
		for _, r := range m.groupRows(g, means) {
			r.Cells[0].Below = g.name
			t.Rows = append(t.Rows, folded(r))
		}
	}
	for _, r := range m.closingRows(means) {
		t.Rows = append(t.Rows, folded(r))
	}
	return t
}

func folded(r row) row {
	out := row{Total: r.Total, Cells: []cell{r.Cells[0]}}
	for i := 1; i < len(r.Cells); i += 3 {
		time, ratio, interval := r.Cells[i], r.Cells[i+1], r.Cells[i+2]
		if ratio.Text == "" {
			out.Cells = append(out.Cells, time)
			continue
		}
		ratio.Below = join(" · ", interval.Text, time.Text)
		out.Cells = append(out.Cells, ratio)
	}
	return out
}
