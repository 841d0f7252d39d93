package stats

import "math"

const (
	tukeyFactor = 1.5
	// madLimit is Iglewicz and Hoaglin's limit for the modified z-score, and
	// madPerSigma the MAD of a standard normal distribution.
	madLimit    = 3.5
	madPerSigma = 0.6745
	zLimit      = 3
)

// Fence is the closed range of values that an outlier rule keeps.
type Fence struct{ Low, High float64 }

// Holds reports whether value is kept.
func (f Fence) Holds(value float64) bool { return f.Low <= value && value <= f.High }

// NoFence keeps everything.
func (s Sorted) NoFence() Fence { return Fence{math.Inf(-1), math.Inf(1)} }

// IQRFence keeps what lies within 1.5 interquartile ranges of the quartiles.
func (s Sorted) IQRFence() Fence {
	lower, upper := s.interpolated(0.25), s.interpolated(0.75)
	reach := tukeyFactor * (upper - lower)
	return Fence{lower - reach, upper + reach}
}

// MADFence keeps modified z-scores up to 3.5. When most values are equal there
// is no scale to judge by, and it keeps everything.
func (s Sorted) MADFence() Fence { return s.around(s.Median(), madLimit*s.MAD()/madPerSigma) }

// ZScoreFence keeps what lies within three standard deviations of the mean.
func (s Sorted) ZScoreFence() Fence {
	m := MomentsOf(s.values, s.weights)
	return s.around(m.Mean, zLimit*m.StdDev())
}

func (s Sorted) around(centre, reach float64) Fence {
	if reach > 0 {
		return Fence{centre - reach, centre + reach}
	}
	return s.NoFence()
}

// GrubbsFence repeats Grubbs's two-sided test at 5%, each time dropping the value
// furthest from the mean, until the test finds nothing or reaches the median.
func (s Sorted) GrubbsFence() Fence {
	middle := s.index(math.Ceil(s.Count() / 2))
	centre := s.values[middle]
	// Sums grow outwards from the median, so dropping an end needs no subtraction,
	// which a huge outlier would leave inaccurate.
	sums := make([]powerSums, len(s.values))
	for i := middle + 1; i < len(sums); i++ {
		sums[i] = sums[i-1].with(s.values[i]-centre, weightAt(s.weights, i))
	}
	for i := middle - 1; i >= 0; i-- {
		sums[i] = sums[i+1].with(s.values[i]-centre, weightAt(s.weights, i))
	}
	low, high := 0, len(sums)-1
	for {
		count := sums[low].count + sums[high].count + weightAt(s.weights, middle)
		offset := (sums[low].first + sums[high].first) / count
		deviation := math.Sqrt((sums[low].second + sums[high].second - count*offset*offset) / (count - 1))
		below, above := centre+offset-s.values[low], s.values[high]-centre-offset
		significant := count >= 3 && max(below, above) > deviation*grubbsCritical(count)
		switch {
		case significant && above >= below && high > middle:
			high--
		case significant && above < below && low < middle:
			low++
		default:
			return Fence{s.values[low], s.values[high]}
		}
	}
}

type powerSums struct{ count, first, second float64 }

func (p powerSums) with(offset, weight float64) powerSums {
	return powerSums{p.count + weight, p.first + weight*offset, p.second + weight*offset*offset}
}

func grubbsCritical(count float64) float64 {
	t := studentsT(count - 2).Quantile(Alpha / (2 * count))
	return (count - 1) / math.Sqrt(count) * math.Sqrt(t*t/(count-2+t*t))
}
