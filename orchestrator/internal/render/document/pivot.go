package document

import (
	"cmp"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// Entry is what tables and plots say of one contender, or of one geometric mean.
type Entry struct {
	Difference
	Title          Cell
	Group, Runtime string
	// A contender has a Benchmark and a Result. A mean has instead the number of ratios that it Covers.
	Benchmark *Benchmark
	Result    *schema.Result
	Covers    int
}

// IsMean is false for a contender, and for the zero Entry that stands for an empty place.
func (e Entry) IsMean() bool { return e.Covers > 0 }

// Entries has the contenders of the benchmarks, then the means of groups, and then those over all.
func (x *Index) Entries(benchmarks []*Benchmark, means []schema.GeoMean) (entries []Entry) {
	for _, b := range benchmarks {
		for _, r := range b.Results {
			entries = append(entries, Entry{x.DifferenceOf(r), Cell{Text: b.Title, Anchor: b.Anchor}, r.Group, r.Runtime, b, r, 0})
		}
	}
	for _, mean := range slices.SortedStableFunc(slices.Values(means), func(a, b schema.GeoMean) int { return x.meanPlace(a.Group) - x.meanPlace(b.Group) }) {
		entries = append(entries, Entry{x.meanDifference(mean), Cell{Text: "geometric mean"}, mean.Group, mean.Runtime, nil, nil, mean.Benchmarks})
	}
	return entries
}

// meanPlace puts the mean over all groups after them.
func (x *Index) meanPlace(group string) int {
	if group == "" {
		return len(x.groups)
	}
	return x.groups[group].place
}

// listed has every contender, and the means that would not only repeat another row.
func (x *Index) listed() []Entry {
	return x.Entries(x.Shown, slices.DeleteFunc(slices.Clone(x.Means), func(mean schema.GeoMean) bool {
		return mean.Benchmarks < 2 || mean.Group != "" && len(x.groups) < 2
	}))
}

// Line is the entries of one row. It speaks for the first.
type Line struct {
	Entry
	// On has them by their place across the row.
	On map[string]Entry
}

// Pivot gives a line to each benchmark or mean, or several where place names several
// rows for it. Place also names the entry's column.
func Pivot(entries []Entry, place func(Entry) (row, column string)) (lines []Line) {
	index := map[[3]string]int{}
	for _, e := range entries {
		row, column := place(e)
		key := [3]string{e.Title.Anchor, e.Group, row}
		if !e.IsMean() {
			key[1] = ""
		}
		if _, seen := index[key]; !seen {
			index[key], lines = len(lines), append(lines, Line{e, map[string]Entry{}})
		}
		lines[index[key]].On[column] = e
	}
	return lines
}

// RuntimesAcross is the place of an entry in a matrix.
func RuntimesAcross(e Entry) (row, column string) { return "", e.Runtime }

// ByGroup keeps each group's lines together, with its mean below them.
func (x *Index) ByGroup(lines []Line) []Line {
	place := func(l Line) int {
		if l.IsMean() {
			return x.meanPlace(l.Group)
		}
		return x.groups[l.Group].place
	}
	return slices.SortedStableFunc(slices.Values(lines), func(a, b Line) int { return cmp.Compare(place(a), place(b)) })
}
