package gobench

import (
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// maxCustomUnits is far above what any benchmark reports. Further units are left out.
const maxCustomUnits = 64

// sample is one line of numbers.
type sample struct {
	ops                                        float64
	nsPerOp, bytesPerOp, allocsPerOp, mbPerSec *float64
	custom                                     map[string]float64
}

// parseNumbers reads backwards, since a print without a line end may come first.
// Among prints, only go test's own tab after the count marks a line as numbers.
func parseNumbers(text string, amongPrints bool) (result sample, found bool) {
	fields := strings.Fields(text)
	for len(fields) >= 3 {
		value, err := strconv.ParseFloat(fields[len(fields)-2], 64)
		if err != nil {
			break
		}
		result.set(fields[len(fields)-1], value)
		fields, found = fields[:len(fields)-2], true
	}
	if !found {
		return result, false
	}
	last := fields[len(fields)-1]
	count := last[len(strings.TrimRight(last, "0123456789")):]
	result.ops, _ = strconv.ParseFloat(count, 64)
	isBare := !amongPrints && len(fields) == 1 && count == last
	return result, result.ops > 0 && (isBare || strings.Contains(text, count+"\t"))
}

func (s *sample) set(unit string, value float64) {
	switch unit {
	case "ns/op":
		s.nsPerOp = &value
	case "sec/op":
		s.nsPerOp = new(value * 1e9)
	case "B/op":
		s.bytesPerOp = &value
	case "MB/s":
		s.mbPerSec = &value
	case "allocs/op":
		s.allocsPerOp = &value
	default:
		if s.custom == nil {
			s.custom = map[string]float64{}
		}
		if len(s.custom) < maxCustomUnits {
			s.custom[unit] = value
		}
	}
}

func (s *sample) addTo(samples *schema.Samples) {
	elapsedNs := *s.nsPerOp * s.ops
	formats.AddBatch(samples, elapsedNs, s.ops)
	if s.bytesPerOp != nil {
		formats.AddReading(samples, schema.AllocBytes, *s.bytesPerOp*s.ops)
	}
	if s.allocsPerOp != nil {
		formats.AddReading(samples, schema.Allocs, *s.allocsPerOp*s.ops)
	}
	if s.mbPerSec != nil {
		formats.AddReading(samples, schema.ProcessedBytes, *s.mbPerSec*elapsedNs/1e3)
	}
	for unit, value := range s.custom {
		// A unit that an earlier sample lacked could not be kept anyway.
		if metric := schema.Custom(unit); len(samples.Readings[metric]) == samples.Len()-1 {
			formats.AddReading(samples, metric, value)
		}
	}
}
