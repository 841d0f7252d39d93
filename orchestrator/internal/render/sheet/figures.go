package sheet

import (
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// figureName is a measure with its unit, such as startup_rss_bytes.
func figureName(w document.Wording) string {
	name := strings.ReplaceAll(string(w.Measure), "-", "_")
	if w.Measure == schema.MeasureAllocs {
		return name
	}
	if w.InBytes() {
		return name + "_bytes"
	}
	return name + "_ns"
}

func ofFigure(name string, measure schema.Measure, get func(*schema.Figure) value) field {
	return ofPart(name, func(r *schema.Result) *schema.Figure { return document.FigureOf(r, measure) }, get)
}

func mean(f *schema.Figure) value { return number(f.Value) }

// figureFields are there only if the ratio is not one of times, and say what it is of.
func figureFields(x *document.Index) []field {
	if x.Wording.IsTime() {
		return nil
	}
	fields := []field{
		ofResult("metric", func(*schema.Result) value { return textValue(x.Metric) }),
		ofFigure("metric_value", x.Metric, mean),
		ofFigure("metric_low", x.Metric, func(f *schema.Figure) value { return low(f.Interval) }),
		ofFigure("metric_high", x.Metric, func(f *schema.Figure) value { return high(f.Interval) }),
	}
	if x.Metric.AtStartup() {
		for _, measure := range []schema.Measure{schema.MeasureStartup, schema.MeasureStartupRSS} {
			fields = append(fields, ofFigure(figureName(document.WordingOf(measure)), measure, mean))
		}
	}
	return fields
}

// scalingFields are there only if something was measured with several thread counts.
func scalingFields(x *document.Index) []field {
	if !slices.ContainsFunc(x.Results, func(r schema.Result) bool { return r.Scaling != nil }) {
		return nil
	}
	usable := func(r *schema.Result) *schema.Scaling {
		if r.Scaling == nil || r.Scaling.Withheld != "" {
			return nil
		}
		return r.Scaling
	}
	return []field{
		ofPart("speed_up_over", usable, func(s *schema.Scaling) value { return textValue(s.Baseline) }),
		ofPart("speed_up", usable, func(s *schema.Scaling) value { return number(s.SpeedUp) }),
		ofPart("speed_up_low", usable, func(s *schema.Scaling) value { return low(s.Interval) }),
		ofPart("speed_up_high", usable, func(s *schema.Scaling) value { return high(s.Interval) }),
		ofPart("efficiency", usable, func(s *schema.Scaling) value { return number(s.Efficiency) }),
	}
}
