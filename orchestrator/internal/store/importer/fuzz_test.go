package importer

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/formats/bdnexport"
	"github.com/orchestrate/orchestrate/adapters/formats/gobench"
	"github.com/orchestrate/orchestrate/adapters/formats/hyperfine"
	"github.com/orchestrate/orchestrate/adapters/formats/jmhjson"
	"github.com/orchestrate/orchestrate/adapters/formats/pyperf"
	"github.com/orchestrate/orchestrate/adapters/formats/samplescsv"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
)

// fuzz holds a reader to this: whatever it accepts can be analysed, saved and read again.
func fuzz(f *testing.F, seeds string, read func(io.Reader) (*formats.File, error)) {
	for _, c := range readable {
		if strings.HasPrefix(c.name, seeds) {
			f.Add(c.content)
		}
	}
	f.Fuzz(func(t *testing.T, content string) {
		file, err := readSettled(read, strings.NewReader(content))
		if err != nil {
			return
		}
		report := assemble([]*source{{File: file}})
		analysis.Analyze(report)
		var saved bytes.Buffer
		if err := store.Encode(&saved, report); err != nil {
			t.Fatal(err)
		}
		if _, err := store.Decode("report", &saved); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzJMH(f *testing.F)                 { fuzz(f, "JMH", jmhjson.Read) }
func FuzzBenchmarkDotNetJSON(f *testing.F) { fuzz(f, "BenchmarkDotNet 0", bdnexport.ReadJSON) }
func FuzzBenchmarkDotNetCSV(f *testing.F)  { fuzz(f, "BenchmarkDotNet CSV", bdnexport.ReadCSV) }
func FuzzGoText(f *testing.F)              { fuzz(f, "Go", gobench.ReadText) }
func FuzzGoEvents(f *testing.F)            { fuzz(f, "Go events", gobench.ReadEvents) }
func FuzzHyperfine(f *testing.F)           { fuzz(f, "hyperfine", hyperfine.Read) }
func FuzzPyperf(f *testing.F)              { fuzz(f, "pyperf", pyperf.Read) }
func FuzzSamples(f *testing.F)             { fuzz(f, "samples", samplescsv.Read) }

func FuzzRecognition(f *testing.F) {
	for _, c := range refused {
		f.Add(c.content)
	}
	for _, c := range readable {
		f.Add(c.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if s, err := (Options{}).read("input", strings.NewReader(content)); err == nil && s.stored == nil && len(s.Results) == 0 {
			t.Error("accepted without a result")
		}
	})
}
