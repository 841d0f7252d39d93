package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

var sampleMetrics = []schema.Metric{
	schema.GCCount, schema.GCPauseNs, schema.AllocBytes, schema.CPUNs, schema.StarvedNs, schema.ReadBytes,
	schema.WriteBytes, schema.OtherBytes, schema.Cycles, schema.Instructions, schema.Compiled, schema.RSSBytes,
}

// Samples has a row for each raw sample. It leaves out contenders that
// failed, which would come back from an import as sound.
func Samples(x *document.Index) Sheet {
	if len(x.Benchmarks) == 0 && len(x.Loads) > 0 {
		return seriesSheet(x)
	}
	header := []string{"benchmark", "params", "group", "runtime", "process", "phase", "round", "ns_per_op", "ops", "elapsed_ns", "weight", "dropped"}
	metrics := slices.Concat(sampleMetrics, reportedMetrics(x))
	if slices.ContainsFunc(x.Results, func(r schema.Result) bool { return r.Summary != nil && r.Summary.Allocs != nil }) {
		metrics = append(metrics, schema.Allocs)
	}
	for _, metric := range metrics {
		header = append(header, string(metric))
	}
	return Sheet{header, func(emit func(...value)) {
		for r := range x.Contenders {
			for i := 0; i < len(r.Processes) && r.Status == schema.StatusOK; i++ {
				phase := func(name string) []value {
					return []value{textValue(r.Benchmark), textValue(quotedParams(r.Params)), textValue(r.Group), textValue(r.Runtime), number(i + 1), textValue(name)}
				}
				if warmup := r.Processes[i].Warmup; warmup != nil {
					emitSamples(phase("warmup"), &warmup.Samples, metrics, emit)
				}
				emitSamples(phase("measured"), &r.Processes[i].Samples, metrics, emit)
			}
		}
	}}
}

func emitSamples(prefix []value, s *schema.Samples, metrics []schema.Metric, emit func(...value)) {
	dropped := map[int]value{}
	for _, i := range s.Dropped {
		dropped[i] = textValue("true")
	}
	readings := document.Map(metrics, func(metric schema.Metric) []float64 { return s.Readings[metric] })
	values := prefix
	for i := range s.Len() {
		values = append(values[:len(prefix)], at(s.Round, i), number(s.NsPerOp(i)), at(s.Ops, i), at(s.ElapsedNs, i), at(s.Weight, i), dropped[i])
		for _, column := range readings {
			values = append(values, at(column, i))
		}
		emit(values...)
	}
}

// at reads a column that may be absent.
func at[T int | float64](column []T, i int) value {
	if i >= len(column) {
		return value{}
	}
	return number(column[i])
}

// quotedParams gives `n=5 s="a b"`, which can be split again whatever the values hold.
func quotedParams(params schema.Params) string {
	quote := func(text, special string) string {
		if text == "" || strings.ContainsAny(text, special) || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
			return strconv.Quote(text)
		}
		return text
	}
	return strings.Join(document.Map(params, func(p schema.Param) string { return quote(p.Name, ` "=`) + "=" + quote(p.Text, ` "`) }), " ")
}
