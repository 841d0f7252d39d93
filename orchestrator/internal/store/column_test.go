package store

import (
	"bytes"
	stdjson "encoding/json"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"github.com/orchestrate/orchestrate/schema"
)

func TestColumnsAgreeWithTheStandardLibrary(t *testing.T) {
	whole := rapid.Map(rapid.Int64(), func(n int64) float64 { return float64(n) })
	rapid.Check(t, func(t *rapid.T) {
		column := rapid.SliceOf(rapid.OneOf(whole, rapid.Float64())).Draw(t, "column")
		ours, _ := json.Marshal(column, encoding)
		var theyRead []float64
		if err := stdjson.Unmarshal(ours, &theyRead); err != nil || !slices.Equal(theyRead, column) {
			t.Fatalf("wrote %s (%v)", ours, err)
		}
		compact, _ := stdjson.Marshal(column)
		indented, _ := stdjson.MarshalIndent(column, "", " ")
		for _, theirs := range [][]byte{compact, indented} {
			var weRead []float64
			if err := json.Unmarshal(theirs, &weRead, decoding); err != nil || !slices.Equal(weRead, column) {
				t.Fatalf("read %s as %v (%v)", theirs, weRead, err)
			}
		}
	})
}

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
