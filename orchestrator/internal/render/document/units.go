package document

import (
	"math"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

type unit struct {
	name string
	size float64
}

var (
	timeUnits     = []unit{{"ns", 1}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}}
	capacityUnits = []unit{{"/s", 1}, {"k/s", 1e3}}
	byteUnits     = []unit{{"B", 1}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}, {"TiB", 1 << 40}}
)

// unitFor gives the largest unit of which the value, once rounded, holds one.
func unitFor(value float64, units []unit) unit {
	chosen := units[0]
	for _, u := range units {
		if math.Abs(value) >= u.size*0.9995 {
			chosen = u
		}
	}
	return chosen
}

// decimalsFor gives the decimal place of a value's nth significant digit.
func decimalsFor(value float64, nth int) int {
	if value == 0 || math.IsInf(value, 0) || math.IsNaN(value) {
		return 0
	}
	// Formatting first lets 9.996 count as the 10.0 that it is shown as.
	_, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', nth-1, 64), "e")
	magnitude, _ := strconv.Atoi(exponent)
	return nth - 1 - magnitude
}

// fixed rounds to a decimal place, which is negative for tens and above.
func fixed(value float64, decimals int) string {
	if decimals < 0 {
		step := math.Pow10(-decimals)
		value = math.Round(value/step) * step
	}
	return strconv.FormatFloat(value, 'f', max(decimals, 0), 64)
}

func significant(value float64, digits int) string { return fixed(value, decimalsFor(value, digits)) }

// supported gives the decimal place of the first digit that is in doubt, kept
// between the value's second and fourth significant digit.
func supported(value, halfWidth float64) int {
	if halfWidth <= 0 {
		return decimalsFor(value, 3)
	}
	return min(max(decimalsFor(halfWidth, 1), decimalsFor(value, 2)), decimalsFor(value, 4))
}

// halfWidth takes the longer side of an interval, and is 0 without one.
func halfWidth(value float64, interval *schema.Interval) float64 {
	if interval == nil {
		return 0
	}
	return max(value-interval.Low, interval.High-value)
}

// InTimeUnit converts to the unit that suits the time.
func InTimeUnit(ns float64) (value float64, unit string) {
	u := unitFor(ns, timeUnits)
	return ns / u.size, u.name
}

// InByteUnit is InTimeUnit for bytes.
func InByteUnit(bytes float64) (value float64, unit string) {
	u := unitFor(bytes, byteUnits)
	return bytes / u.size, u.name
}

func duration(ns float64) string {
	value, unit := InTimeUnit(ns)
	return significant(value, 3) + " " + unit
}

// HeadlineTime uses the unit of the benchmark's slowest contender, so that its
// rows compare at a glance, unless that would take leading zeros.
func HeadlineTime(b *Benchmark, s *schema.Summary) string {
	u := unitFor(max(s.TimeNs, b.slowestNs), timeUnits)
	if s.TimeNs/u.size < 0.1 {
		u = unitFor(s.TimeNs, timeUnits)
	}
	text := inUnit(s.TimeNs, s.TimeInterval, u)
	if value := s.TimeNs / u.size; len(b.Results) > 1 {
		// A paired ratio is surer than either time, and a reader must be able to check it by them.
		text = fixed(value, max(supported(value, halfWidth(s.TimeNs, s.TimeInterval)/u.size), decimalsFor(value, 3))) + " " + u.name
	}
	if s.UpperBound {
		return "≤ " + text
	}
	return text
}

func inUnit(value float64, interval *schema.Interval, u unit) string {
	return strings.TrimSpace(fixed(value/u.size, supported(value/u.size, halfWidth(value, interval)/u.size)) + " " + u.name)
}

var (
	shortCounts  = []unit{{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}}
	spokenCounts = []unit{{"", 1}, {"thousand", 1e3}, {"million", 1e6}, {"billion", 1e9}}
)

// rate gives the operations per second of all threads together.
func rate(s *schema.Summary, units []unit) string {
	if s.TimeNs <= 0 {
		return ""
	}
	perSecond := 1e9 / s.TimeNs
	reach := perSecond * halfWidth(s.TimeNs, s.TimeInterval) / s.TimeNs
	text := inUnit(perSecond, &schema.Interval{Low: perSecond - reach, High: perSecond + reach}, unitFor(perSecond, units))
	if s.UpperBound {
		return "≥ " + text
	}
	return text
}

// Spread gives an interval as "±1.2%", never rounded down to nothing.
func Spread(value float64, interval *schema.Interval) string {
	if interval == nil || value == 0 {
		return ""
	}
	share := 100 * halfWidth(value, interval) / value
	if share > 100 {
		return "±>100%"
	}
	return "±" + percent(max(share, 0.1))
}

func percent(value float64) string {
	if math.Abs(value) < 9.95 {
		return fixed(value, 1) + "%"
	}
	return fixed(value, 0) + "%"
}

func size(bytes float64) string {
	u := unitFor(bytes, byteUnits)
	switch value := bytes / u.size; {
	case u.size > 1:
		return fixed(value, max(decimalsFor(value, 3), 0)) + " " + u.name
	case value > 0 && value < 0.05:
		return "<0.1 B"
	default:
		return strings.TrimSuffix(fixed(value, min(max(decimalsFor(value, 2), 0), 1)), ".0") + " B"
	}
}

func count(value float64) string {
	if value == math.Trunc(value) {
		return fixed(value, 0)
	}
	return fixed(value, max(decimalsFor(value, 3), 0))
}

// known formats a value that may not have been measured.
func known(value *float64, format func(float64) string) string {
	if value == nil {
		return ""
	}
	return format(*value)
}

// ratioDecimals keeps whole percents near 1, where the verdict is decided.
func ratioDecimals(ratio float64, interval *schema.Interval) int {
	decimals := supported(ratio, halfWidth(ratio, interval))
	if ratio < 2 {
		return max(decimals, 2)
	}
	return decimals
}

func Times(ratio float64, interval *schema.Interval) string {
	return fixed(ratio, ratioDecimals(ratio, interval)) + "×"
}

func ratioRange(ratio float64, interval *schema.Interval) string {
	if interval == nil {
		return ""
	}
	bound := func(value float64) string {
		return fixed(value, max(ratioDecimals(ratio, interval), decimalsFor(value, 1)))
	}
	return "[" + bound(interval.Low) + ", " + bound(interval.High) + "]"
}

// Shift reads a ratio of times whose interval is not at hand, with all the digits that a difference can have.
func Shift(ratio float64) string {
	return WordingOf(schema.MeasureTime).Difference(ratio, &schema.Interval{Low: ratio, High: ratio})
}
