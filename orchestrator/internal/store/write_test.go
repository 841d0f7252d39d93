package store

import (
	"bytes"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestANumberThatJSONCannotHoldIsNotWritten(t *testing.T) {
	for _, value := range []float64{math.NaN(), math.Inf(1)} {
		report := smallReportValue()
		report.Results[0].Processes[0].Samples.ElapsedNs[0] = value
		wantError(t, Encode(io.Discard, report), "unsupported value")
	}
}

func largeReport(b *testing.B) (*schema.Report, []byte) {
	column := slices.Repeat([]float64{3141592}, 30)
	process := schema.Process{Samples: schema.Samples{ElapsedNs: column, Ops: column, Readings: map[schema.Metric][]float64{
		schema.CPUNs: column, schema.AllocBytes: column, schema.RSSBytes: column, schema.Cycles: column,
	}}}
	report := smallReportValue()
	report.Results[0].Processes = slices.Repeat([]schema.Process{process}, 2000)
	var text bytes.Buffer
	must(b, Encode(&text, report))
	b.SetBytes(int64(text.Len()))
	return report, text.Bytes()
}

func BenchmarkEncode(b *testing.B) {
	report, _ := largeReport(b)
	for b.Loop() {
		must(b, Encode(io.Discard, report))
	}
}

func BenchmarkDecode(b *testing.B) {
	_, text := largeReport(b)
	for b.Loop() {
		_, err := Decode("large.json", bytes.NewReader(text))
		must(b, err)
	}
}
