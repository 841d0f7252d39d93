package document

import "github.com/orchestrate/orchestrate/schema"

// FigureOf gives any measure of a result, time too, or nil if it is unknown.
func FigureOf(result *schema.Result, measure schema.Measure) *schema.Figure {
	switch {
	case !Timed(result):
		return nil
	case WordingOf(measure).IsTime():
		return &schema.Figure{Measure: schema.MeasureTime, Value: result.Summary.TimeNs, Interval: result.Summary.TimeInterval, Count: result.Summary.Processes}
	}
	return result.Figure(measure)
}

// FigureCell is MeasureCell for the figure that the report compares.
func (x *Index) FigureCell(b *Benchmark, result *schema.Result) Cell {
	return MeasureCell(b, result, x.Metric)
}

// MeasureCell holds the status instead, where there is no figure.
func MeasureCell(b *Benchmark, result *schema.Result, measure schema.Measure) (c Cell) {
	switch w, figure := WordingOf(measure), FigureOf(result, measure); {
	case result == nil:
	case !Timed(result):
		c = statusCell(result)
	case figure == nil:
		c = muted("unknown")
	case w.IsTime():
		c = Cell{Text: HeadlineTime(b, result.Summary), Order: figure.Value}
	default:
		c = Cell{Text: w.Amount(figure.Value, figure.Interval), Order: figure.Value}
	}
	c.Result = result
	return c
}

// statusCell is empty for a result that is ok.
func statusCell(result *schema.Result) Cell {
	switch result.Status {
	case schema.StatusOK:
		return Cell{}
	case schema.StatusSkipped, schema.StatusUnchanged:
		return muted(string(result.Status))
	default:
		return Cell{Text: string(result.Status), Tone: Bad, Order: Worst}
	}
}

func (x *Index) spread(r *schema.Result) string {
	if figure := FigureOf(r, x.Metric); figure != nil {
		return Spread(figure.Value, figure.Interval)
	}
	return ""
}

// companion is the measure that stands beside the compared one.
func (x *Index) companion() Wording {
	switch x.Wording.Measure {
	case schema.MeasureTime:
		return WordingOf(schema.MeasureAlloc)
	case schema.MeasureStartup:
		return WordingOf(schema.MeasureStartupRSS)
	case schema.MeasureStartupRSS:
		return WordingOf(schema.MeasureStartup)
	default:
		return WordingOf(schema.MeasureTime)
	}
}

func (x *Index) companionText(b *Benchmark, result *schema.Result) string {
	switch w := x.companion(); {
	case Timed(result) && w.Measure == schema.MeasureAlloc:
		return known(result.Summary.AllocBytes, size)
	case FigureOf(result, w.Measure) != nil:
		return MeasureCell(b, result, w.Measure).Text
	}
	return ""
}
