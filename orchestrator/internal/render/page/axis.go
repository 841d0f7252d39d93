package page

import (
	"cmp"
	"math"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// position is a percentage of a plot's width or height.
type position float64

func (p position) String() string { return strconv.FormatFloat(float64(p), 'f', 1, 64) + "%" }

type tick struct {
	At    position
	Label string
}

// axis maps the values that it has been shown to positions.
type axis struct {
	log, inBytes bool
	label        func(float64) string
	// low and high are logarithms on a log axis.
	low, high float64
	// marks, if any, take the place of round ticks. They are values of the data, in the data's own words.
	marks map[float64]string
	// Name says what the axis measures.
	Name  string
	Ticks []tick
	// Upright turns the labels of the ticks.
	Upright bool
}

func linearAxis(label func(float64) string, values ...float64) *axis {
	a := &axis{label: label, marks: map[float64]string{}, low: math.Inf(1), high: math.Inf(-1)}
	a.include(values...)
	return a
}

func logAxis(label func(float64) string, values ...float64) *axis {
	a := linearAxis(label)
	a.log = true
	a.include(values...)
	return a
}

// named never leaves a logarithmic scale unsaid.
func (a *axis) named(name string) *axis {
	if a.Name = name; a.log {
		a.Name += " (log scale)"
	}
	return a
}

func (a *axis) mark(value float64, text string) {
	a.marks[value] = cmp.Or(a.marks[value], text)
	a.include(value)
}

// figureAxis is in a measure's units, and of the kind that newAxis makes.
func figureAxis(newAxis func(func(float64) string, ...float64) *axis, w document.Wording, values ...float64) *axis {
	a := newAxis(roundTime, values...)
	if w.InBytes() {
		a.label, a.inBytes = roundBytes, true
	} else if w.IsRate() {
		a.label = withSuffix("/s")
	} else if w.Measure == schema.MeasureAllocs {
		a.label = withSuffix("")
	}
	return a
}

func (a *axis) scaled(value float64) float64 {
	if a.log {
		return math.Log10(value)
	}
	return value
}

// include ignores what the axis cannot show, such as 0 on a log axis.
func (a *axis) include(values ...float64) {
	for _, value := range values {
		if v := a.scaled(value); !math.IsNaN(v) && !math.IsInf(v, 0) {
			a.low, a.high = min(a.low, v), max(a.high, v)
		}
	}
}

func (a *axis) includeWith(value float64, interval *schema.Interval) {
	if a.include(value); interval != nil {
		a.include(max(interval.Low, value/reach), min(interval.High, value*reach))
	}
}

// Width is that of the stretch between two values.
func (a *axis) Width(from, to float64) position { return a.At(to) - a.At(from) }

// bounds leaves a little air around the values, and is never empty.
func (a *axis) bounds() (low, high float64) {
	if a.low > a.high {
		return 0, 1
	}
	air := (a.high - a.low) / 25
	switch {
	case a.log:
		air = max(air, 0.005)
	case air == 0:
		air = max(math.Abs(a.high)/25, 1)
	}
	return a.low - air, a.high + air
}

// At puts what lies outside the axis on its edge.
func (a *axis) At(value float64) position {
	low, high := a.bounds()
	if share := (a.scaled(value) - low) / (high - low); share > 0 {
		return position(100 * min(share, 1))
	}
	return 0
}

func (a *axis) holds(value float64) bool {
	low, high := a.bounds()
	return a.scaled(value) >= low && a.scaled(value) <= high
}

// ticks gives at most the given number, at round values.
func (a *axis) ticks(most int) []tick {
	var ticks []tick
	for _, value := range a.roundValues(most) {
		if a.inBytes && value >= 1000 {
			// 20,000 becomes 20 KiB, which is round in the unit shown.
			value *= math.Pow(1.024, math.Floor(math.Log10(value)/3+1e-9))
			if !a.holds(value) {
				continue
			}
		}
		ticks = append(ticks, tick{a.At(value), a.label(value)})
	}
	return ticks
}

func (a *axis) roundValues(most int) []float64 {
	switch low, high := a.bounds(); {
	case !a.log:
		return evenSteps(low, high, most)
	case high-low < 0.8:
		return evenSteps(math.Pow(10, low), math.Pow(10, high), most)
	default:
		return logSteps(low, high, most)
	}
}

func evenSteps(low, high float64, most int) []float64 {
	decade := math.Pow(10, math.Floor(math.Log10((high-low)/float64(most))))
	for _, multiple := range []float64{1, 2, 5, 10, 20} {
		step := multiple * decade
		first := math.Ceil(low / step)
		if n := math.Floor(high/step) - first + 1; n >= 0 && n <= float64(most) {
			values := make([]float64, int(n))
			for i := range values {
				values[i] = (first + float64(i)) * step
			}
			return values
		}
	}
	return nil
}

// logSteps takes its bounds as logarithms.
func logSteps(low, high float64, most int) []float64 {
	var values []float64
	for _, multiples := range [][]float64{{1, 2, 5}, {1, 3}, {1}} {
		values = nil
		for exponent := math.Floor(low); exponent <= high; exponent++ {
			for _, multiple := range multiples {
				if at := exponent + math.Log10(multiple); at >= low && at <= high {
					values = append(values, multiple*math.Pow(10, exponent))
				}
			}
		}
		if len(values) <= most {
			return values
		}
	}
	var spaced []float64
	for i := 0; i < len(values); i += (len(values) + most - 1) / most {
		spaced = append(spaced, values[i])
	}
	return spaced
}

// round writes a tick's value without trailing zeros or the dust of arithmetic.
func round(value float64) string {
	clean, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 6, 64), 64)
	return strconv.FormatFloat(clean+0, 'f', -1, 64)
}

// inUnits labels ticks in the unit that suits each.
func inUnits(convert func(float64) (float64, string)) func(float64) string {
	return func(value float64) string {
		if value, unit := convert(value); value != 0 {
			return round(value) + " " + unit
		}
		return "0"
	}
}

var roundTime, roundBytes = inUnits(document.InTimeUnit), inUnits(document.InByteUnit)

func withSuffix(suffix string) func(float64) string {
	return func(value float64) string { return round(value) + suffix }
}
