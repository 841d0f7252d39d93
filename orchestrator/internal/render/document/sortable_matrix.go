package document

// SortableMatrix folds each runtime's three cells into one. Groups become a second
// line, and all means come last, so that the rows can be sorted freely.
func SortableMatrix(x *Index, notes *Footnotes) Table {
	m := matrix{x, notes, withIntervals}
	t := Table{Keys: 1, Columns: []Column{Left("benchmark")}}
	for _, runtime := range x.RuntimeNames {
		t.Columns = append(t.Columns, right(runtime))
	}
	for _, g := range x.Groups {
		for _, b := range g.Benchmarks {
			r := folded(m.benchmarkRow(b))
			r.Cells[0].Below = g.Name
			for i, runtime := range x.RuntimeNames {
				// A time must not be sorted among ratios.
				if result := b.On(runtime); runtime != x.Labels.Baseline(runtime) && !Compared(result) {
					r.Cells[1+i].Order = 0
				}
			}
			t.Rows = append(t.Rows, r)
		}
	}
	means := MeansByGroup(x)
	for _, g := range x.Groups {
		for _, r := range m.groupRows(g, means) {
			r.Cells[0].Below = g.Name
			t.Rows = append(t.Rows, folded(r))
		}
	}
	for _, r := range m.closingRows(means) {
		t.Rows = append(t.Rows, folded(r))
	}
	return t
}

func folded(r Row) Row {
	out := Row{Total: r.Total, Cells: []Cell{r.Cells[0]}}
	for i := 1; i < len(r.Cells); i += 3 {
		time, ratio, interval := r.Cells[i], r.Cells[i+1], r.Cells[i+2]
		if ratio.Text == "" {
			out.Cells = append(out.Cells, time)
			continue
		}
		ratio.Below = Join(" · ", interval.Text, time.Text)
		out.Cells = append(out.Cells, ratio)
	}
	return out
}
