package stats

import "math"

// Split is a series cut in two.
type Split struct {
	// At is the index at which the second part starts.
	At            int
	Before, After Moments
}

// BestSplit finds the cut that explains most of the variance while leaving at
// least margin values, two or more, on each side. On a series in time order it
// finds a step; on sorted values it finds two clusters.
func BestSplit(series []float64, margin int) (split Split, found bool) {
	if len(series) < 2*margin {
		return Split{}, false
	}
	all := MomentsOf(series, nil)
	best, offsets := -1.0, 0.0
	for i, value := range series[:len(series)-margin] {
		offsets += value - all.Mean
		before := float64(i + 1)
		if gain := offsets * offsets / (before * (all.Count - before)); i+1 >= margin && gain > best {
			best, split.At = gain, i+1
		}
	}
	split.Before, split.After = MomentsOf(series[:split.At], nil), MomentsOf(series[split.At:], nil)
	return split, true
}

// Separation is Ashman's D: the distance between the parts in units of their
// spread. Cutting sorted normal values gives 2.7, and uniform ones 3.5.
func (s Split) Separation() float64 {
	return math.Abs(s.After.Mean-s.Before.Mean) / math.Sqrt((s.Before.Variance()+s.After.Variance())/2)
}
