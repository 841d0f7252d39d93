package profile

import (
	"io"
	"math"

	pprof "github.com/google/pprof/profile"

	"github.com/orchestrate/orchestrate/schema"
)

// PprofOps is the number of operations that a pprof file describes, whose values are whole numbers.
// With a million, a millisecond there is a nanosecond per operation.
const PprofOps = 1e6

// WritePprof writes a tree so that go tool pprof opens it. Its amounts are of the given kind and unit.
func (t *Tree) WritePprof(w io.Writer, kind, unit string) error {
	valueType := &pprof.ValueType{Type: kind, Unit: unit}
	out := &pprof.Profile{
		SampleType: []*pprof.ValueType{valueType}, PeriodType: valueType, Period: 1,
		Comments: []string{"The values are for one million operations."},
	}
	locations := map[schema.Function]*pprof.Location{}
	for _, call := range t.Calls {
		if locations[call.Function] == nil {
			id := uint64(len(locations) + 1)
			function := &pprof.Function{ID: id, Name: call.Function.Name, Filename: call.Function.Where}
			locations[call.Function] = &pprof.Location{ID: id, Line: []pprof.Line{{Function: function}}}
			out.Function, out.Location = append(out.Function, function), append(out.Location, locations[call.Function])
		}
	}
	for i, call := range t.Calls {
		sample := &pprof.Sample{Value: []int64{int64(math.Round(call.Self * PprofOps))}}
		if sample.Value[0] <= 0 || call.Function == starved {
			continue
		}
		for at := i; at >= 0; at = t.Calls[at].Parent {
			sample.Location = append(sample.Location, locations[t.Calls[at].Function])
		}
		out.Sample = append(out.Sample, sample)
	}
	return out.Write(w)
}
