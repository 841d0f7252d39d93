package gate

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/orchestrate/orchestrate/schema"
)

// proposedSlowdown is no function of the report: it is what a team will tolerate.
const proposedSlowdown = "5%"

// leastCeilings allow for what a runtime does on its own account, even if it
// happened not to in the report's run: growing its heap, or waking a thread.
var leastCeilings = map[schema.Limit]float64{
	schema.LimitRSSGrowth: 8 << 20, schema.LimitAllocBytes: 1, schema.LimitReadBytes: 64, schema.LimitWriteBytes: 64,
}

// Headroom is how far above the measured figures proposed ceilings lie, in percent.
type Headroom struct{ TimePct, BytesPct float64 }

// section is a mapping in a thresholds file.
type section map[string]any

func (s section) inner(key string) section {
	if s[key] == nil {
		s[key] = section{}
	}
	inner, _ := s[key].(section)
	return inner
}

// Propose writes a thresholds file with a ceiling on everything that an analysed report measured.
func Propose(w io.Writer, report *schema.Report, headroom Headroom) error {
	if problems := incomplete(report, false); len(problems) > 0 {
		return errors.Join(problems...)
	}
	contenders := contendersOf(report)
	if len(contenders) == 0 {
		return errors.New("the report has no results")
	}
	several := len(distinct(contenders, func(c contender) string { return c.Runtime })) > 1
	platforms := section{}
	for _, c := range contenders {
		if err := checkSampling(c.Result, report.Settings); err != nil {
			return fmt.Errorf("%s: %w", label(c.Result), err)
		}
		if c.platform == "" {
			c.platform = wildcard
		}
		limits := platforms.inner(c.platform).inner(c.Title())
		if several {
			limits = limits.inner(runtimesKey).inner(c.Runtime)
		}
		proposeLimits(limits, c, headroom)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Version   int     `json:"version"`
		Platforms section `json:"platforms"`
	}{fileVersion, platforms})
}

func proposeLimits(limits section, c contender, headroom Headroom) {
	for _, limit := range schema.Limits() {
		if limit == schema.LimitSlowdown {
			if checkCompared(c) == nil {
				limits[string(limit)] = proposedSlowdown
			}
			continue
		}
		measured, err := level(c.Result, limit)
		if err != nil {
			continue
		}
		ceiling := math.Ceil(measured * (1 + headroom.BytesPct/100))
		if limit.Unit() == schema.UnitNs {
			ceiling = measured * (1 + headroom.TimePct/100)
		}
		limits[string(limit)] = roundUp(max(ceiling, leastCeilings[limit]), limit.Unit())
	}
}

// roundUp spells the least amount of three digits that is not below the given one.
func roundUp(amount float64, unit schema.Unit) string {
	number, name := scale(amount, unit)
	if number == 0 {
		return "0" + name
	}
	shift := math.Pow(10, max(0, 2-math.Floor(math.Log10(number))))
	return strconv.FormatFloat(math.Ceil(number*shift)/shift, 'f', -1, 64) + name
}

// ParsePercent reads a percentage such as "25%".
func ParsePercent(text string) (float64, error) { return parseAmount(text, schema.UnitPercent) }
