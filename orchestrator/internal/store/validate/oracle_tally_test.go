package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// entry is a value and the number of times that it occurred.
type entry struct{ value, times float64 }

// tally is a list of entries. Questions of rank need it in order.
type tally []entry

func tallyOf(values []float64) tally {
	t := make(tally, len(values))
	for i, value := range values {
		t[i] = entry{value, 1}
	}
	return t
}

func (t tally) ordered() tally {
	slices.SortFunc(t, func(a, b entry) int { return cmp.Compare(a.value, b.value) })
	return t
}

func (t tally) count() (n float64) {
	for _, e := range t {
		n += e.times
	}
	return n
}

// holder is the index of the entry that has a rank, counting from 1.
func (t tally) holder(rank float64) int {
	for i, e := range t {
		if rank -= e.times; rank <= 0 {
			return i
		}
	}
	return len(t) - 1
}

func (t tally) ranked(rank float64) float64 { return t[t.holder(rank)].value }

// nearestRank is the value below or at which lie parts in a thousand.
func (t tally) nearestRank(parts float64) float64 {
	return t.ranked(math.Floor((parts*t.count() + 999) / 1000))
}

// quantile interpolates between neighbours, as type 7 in R does.
func (t tally) quantile(share float64) float64 {
	position := share * (t.count() - 1)
	whole := math.Floor(position)
	below, above := t.ranked(whole+1), t.ranked(whole+2)
	return below + (above-below)*(position-whole)
}

// spread gives the mean and the sum of squared deviations from it, in two passes.
func (t tally) spread() (n, mean, squares float64) {
	origin, offsets := t[0].value, 0.0
	for _, e := range t {
		n, offsets = n+e.times, offsets+e.times*(e.value-origin)
	}
	mean = origin + offsets/n
	for _, e := range t {
		squares += e.times * (e.value - mean) * (e.value - mean)
	}
	return n, mean, squares
}

func (t tally) mean() estimate {
	n, mean, squares := t.spread()
	return estimate{mean, squares / (n - 1) / n, n - 1}
}

// fence is the range that an outlier method keeps.
func (t tally) fence(method schema.OutlierMethod) (low, high float64) {
	var centre, reach float64
	switch method {
	case schema.OutliersIQR:
		first, third := t.quantile(0.25), t.quantile(0.75)
		return first - 1.5*(third-first), third + 1.5*(third-first)
	case schema.OutliersGrubbs:
		return t.grubbs()
	case schema.OutliersMAD:
		centre = t.quantile(0.5)
		distances := slices.Clone(t)
		for i := range distances {
			distances[i].value = math.Abs(distances[i].value - centre)
		}
		reach = 3.5 * distances.ordered().quantile(0.5) / 0.6745
	case schema.OutliersZScore:
		n, mean, squares := t.spread()
		centre, reach = mean, 3*math.Sqrt(squares/(n-1))
	case schema.OutliersNone:
	}
	if reach > 0 {
		return centre - reach, centre + reach
	}
	return math.Inf(-1), math.Inf(1)
}

// grubbs peels off the furthest entry while it is significant, sparing the median.
func (t tally) grubbs() (low, high float64) {
	first, middle, last := 0, t.holder(math.Ceil(t.count()/2)), len(t)-1
	n, mean, squares := t.spread()
	for exact := squares; n >= 3 && squares > 0; {
		furthest := last
		if mean-t[first].value > t[last].value-mean {
			furthest = first
		}
		// The entry's share of the sum of squares gives its t against all the others.
		deviation := t[furthest].value - mean
		share := min(1, deviation*deviation*n/(n-1)/squares)
		if furthest == middle || n*tails(math.Sqrt((n-2)*share/(1-share)), n-2) >= errorRate {
			break
		}
		if furthest == first {
			first++
		} else {
			last--
		}
		gone := t[furthest].times
		squares -= gone * deviation * deviation * n / (n - gone)
		n -= gone
		mean -= gone * deviation / n
		// Subtraction loses digits, so start afresh whenever much has gone.
		if squares < exact/2 {
			n, mean, squares = t[first : last+1].spread()
			exact = squares
		}
	}
	return t[first].value, t[last].value
}

// portion is a total over a size, such as time over operations, that occurred some times.
type portion struct{ total, size, times float64 }

// rate is the ratio estimator of total over size, for independent portions.
func rate(portions []portion) estimate {
	var n, total, size, squares float64
	for _, p := range portions {
		n, total, size = n+p.times, total+p.times*p.total, size+p.times*p.size
	}
	for _, p := range portions {
		miss := (p.total - p.size*total/size) / (size / n)
		squares += p.times * miss * miss
	}
	return estimate{total / size, squares / (n - 1) / n, n - 1}
}

// finite is nil for a figure that does not exist.
func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
