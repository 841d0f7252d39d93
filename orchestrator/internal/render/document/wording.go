package document

import (
	"math"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// Wording is how one measure is spoken of. Its numbers always point the way of its words.
type Wording struct {
	Measure schema.Measure
	// Column heads its figures in a table, and Noun names it in a sentence.
	Column, Noun string
	// Best is said of a ranking's leaders.
	Best string
	// verbs are for one subject and for several. object follows "less" and "as much".
	verbs  [2]string
	object string
	// isSpeed is true where less reads as "faster".
	isSpeed bool
	units   []unit
	legend  string
}

const (
	unaffected    = " Warnings about a busy machine do not touch it."
	startupLegend = "Start-up lasts from the launch to the first result, and its memory is what is resident then."
)

var wordings = map[schema.Measure]Wording{
	schema.MeasureTime:    {schema.MeasureTime, "time/op", "time", "fastest", [2]string{"is", "are"}, "", true, timeUnits, ""},
	schema.MeasureStartup: {schema.MeasureStartup, "start-up", "start-up time", "fastest", [2]string{"starts", "start"}, "", true, timeUnits, startupLegend},
	schema.MeasureCPU: {schema.MeasureCPU, "CPU/op", "CPU time", "the least CPU time", [2]string{"uses", "use"}, "CPU time", false, timeUnits,
		"CPU time is that of all threads, per operation."},
	schema.MeasureAlloc: {schema.MeasureAlloc, "alloc/op", "allocation", "least", [2]string{"allocates", "allocate"}, "", false, byteUnits,
		"Less than half a byte per operation counts as none." + unaffected},
	schema.MeasureAllocs: {schema.MeasureAllocs, "allocs/op", "allocation count", "least often", [2]string{"allocates", "allocate"}, "", false, shortCounts, unaffected},
	schema.MeasureRSS: {schema.MeasureRSS, "memory", "resident memory", "the least memory", [2]string{"uses", "use"}, "memory", false, byteUnits,
		"Memory is the mean resident memory of a warm process." + unaffected},
	schema.MeasureStartupRSS: {schema.MeasureStartupRSS, "start-up memory", "memory at start-up", "the least memory", [2]string{"starts with", "start with"}, "memory", false, byteUnits, startupLegend},
	schema.MeasureCapacity:   {schema.MeasureCapacity, "capacity", "capacity", "the most capacity", [2]string{"has", "have"}, "capacity", false, capacityUnits, ""},
	schema.MeasureP50:        latencyWording(schema.MeasureP50, "p50"),
	schema.MeasureP99:        latencyWording(schema.MeasureP99, "p99"),
	schema.MeasureP999:       latencyWording(schema.MeasureP999, "p99.9"),
}

// WordingOf gives that of time for the empty measure.
func WordingOf(measure schema.Measure) Wording {
	if w, found := wordings[measure]; found {
		return w
	}
	return wordings[schema.MeasureTime]
}

// IsTime is true of the time per operation alone.
func (w Wording) IsTime() bool { return w.Measure == schema.MeasureTime }

// InBytes is false for a measure in nanoseconds.
func (w Wording) InBytes() bool { return w.units[0] == byteUnits[0] }

// IsRate is true of a measure per second, of which more is better.
func (w Wording) IsRate() bool { return w.units[0] == capacityUnits[0] }

// Verdict says "less" and "more" where "faster" and "slower" would be wrong.
func (w Wording) Verdict(verdict schema.Verdict) string {
	switch {
	case w.isSpeed || verdict != schema.VerdictFaster && verdict != schema.VerdictSlower:
		return string(verdict)
	case verdict == schema.VerdictFaster == w.IsRate():
		return "more"
	}
	return "less"
}

// says gives "a and b are".
func (w Wording) says(subjects ...string) string {
	return abridge(subjects, mostNamed) + " " + w.verbs[min(len(subjects), 2)-1]
}

// scale is one way to say a ratio, such as "12% slower" or "3.3× as fast".
type scale struct {
	word string
	// number turns a ratio into what is shown, between prefix and suffix.
	number         func(ratio float64) float64
	prefix, suffix string
}

const (
	// leastFactor is where a percentage gives way to a factor.
	leastFactor = 1.5
	// leastShare is where "95% less" gives way to a fraction, which tells such ratios apart.
	leastShare = 0.05
)

func (w Wording) scaleFor(ratio float64) scale {
	inverse, excess := func(r float64) float64 { return 1 / r }, func(r float64) float64 { return 100 * (r - 1) }
	// A percentage is always of the baseline's figure, so that a reader can check it.
	saving := func(r float64) float64 { return 100 * (1 - r) }
	switch {
	case ratio >= leastFactor && w.isSpeed:
		return scale{"as slow", math.Abs, "", "×"}
	case ratio >= leastFactor:
		return scale{"as much", math.Abs, "", "×"}
	case ratio >= 1 && w.isSpeed:
		return scale{"slower", excess, "", "%"}
	case ratio >= 1:
		return scale{"more", excess, "", "%"}
	case w.isSpeed && 1/ratio >= leastFactor:
		return scale{"as fast", inverse, "", "×"}
	case w.isSpeed:
		return scale{"faster", saving, "", "%"}
	case ratio >= leastShare:
		return scale{"less", saving, "", "%"}
	}
	return scale{"as much", inverse, "1/", ""}
}

// decimals are those that the interval supports. If brief, a factor has two digits and a percentage is whole.
func (s scale) decimals(ratio float64, interval *schema.Interval, brief bool) int {
	number := s.number(ratio)
	if s.suffix == "%" {
		if interval == nil || interval.High-interval.Low > 0.1 || brief && number >= 0.95 {
			return 0
		}
		return 1
	}
	if brief || interval == nil {
		return decimalsFor(number, 2)
	}
	return min(supported(number, number*(interval.High/ratio-1)), decimalsFor(number, 3))
}

func (s scale) amount(ratio float64, decimals int) string {
	text := fixed(s.number(ratio), decimals)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	return s.prefix + text + s.suffix
}

func (s scale) say(ratio float64, decimals int) string {
	amount := s.amount(ratio, decimals)
	if strings.Trim(amount, "0.%") == "" {
		return amount
	}
	return amount + " " + s.word
}

// Difference reads a ratio of figures as "3.3× as fast", "12% slower" or "40% less".
func (w Wording) Difference(ratio float64, interval *schema.Interval) string {
	s := w.scaleFor(ratio)
	return s.say(ratio, s.decimals(ratio, interval, false))
}

// Brief is Difference with fewer digits.
func (w Wording) Brief(ratio float64, interval *schema.Interval) string {
	s := w.scaleFor(ratio)
	return s.say(ratio, s.decimals(ratio, interval, true))
}

// Range gives the interval in the terms of Difference, so a negative end lies the other way.
func (w Wording) Range(ratio float64, interval *schema.Interval) string {
	if interval == nil {
		return ""
	}
	s := w.scaleFor(ratio)
	bound := func(end float64) string {
		decimals := s.decimals(ratio, interval, false)
		if s.suffix != "%" {
			decimals = max(decimals, decimalsFor(s.number(end), 1))
		}
		return s.amount(end, decimals)
	}
	if s.number(interval.Low) > s.number(interval.High) {
		return "[" + bound(interval.High) + ", " + bound(interval.Low) + "]"
	}
	return "[" + bound(interval.Low) + ", " + bound(interval.High) + "]"
}

// than ends a difference so that a name can follow: "12% less memory than".
func (w Wording) than(difference, object string) string {
	if strings.Contains(difference, " as ") {
		return Join(" ", difference, object, "as")
	}
	return Join(" ", difference, object, "than")
}

// Amount gives a figure with its unit, and the digits that its interval supports.
func (w Wording) Amount(value float64, interval *schema.Interval) string {
	if w.InBytes() {
		return size(value)
	}
	return inUnit(value, interval, unitFor(value, w.units))
}

// IsSpeed is true where less reads as faster.
func (w Wording) IsSpeed() bool { return w.isSpeed }

// Quantity labels an axis.
func (w Wording) Quantity() string {
	if strings.HasSuffix(w.Column, "/op") {
		return w.Noun + " per operation"
	}
	return w.Noun
}
