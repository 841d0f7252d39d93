package sheet

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// WriteGoBench writes Go's benchmark format, with the runtime as a key of the
// configuration: benchstat -col runtime sets runtimes side by side.
func WriteGoBench(w io.Writer, x *document.Index) error {
	names, configuration := goBenchNames(x), map[string]string{}
	for _, runtime := range x.RuntimeNames {
		for _, b := range x.Benchmarks {
			if result := b.On(runtime); result != nil {
				if _, err := io.WriteString(w, reconfigure(configuration, x, result)+goBenchLines(names[b], result)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// reconfigure gives the lines that bring the configuration up to date.
func reconfigure(current map[string]string, x *document.Index, result *schema.Result) string {
	var machine schema.Machine
	if result.Machine >= 0 && result.Machine < len(x.Machines) {
		machine = x.Machines[result.Machine]
	}
	lines := ""
	for _, f := range []struct{ Name, Value string }{{"goos", machine.OS}, {"goarch", machine.Arch}, {"cpu", machine.CPU}} {
		if current[f.Name] != f.Value {
			current[f.Name] = f.Value
			lines += f.Name + ": " + document.Visible(f.Value) + "\n"
		}
	}
	return lines
}

// goBenchLines has a line for each process, because benchstat takes lines for
// independent runs. A lone process gives its samples, as go test -count does.
func goBenchLines(name string, result *schema.Result) string {
	if !document.Timed(result) {
		return fmt.Sprintf("# %s on %s\n", name, document.Visible(result.Runtime+": "+string(result.Status)))
	}
	var out strings.Builder
	// Repeating this line tells import where a process begins.
	process := "runtime: " + document.Visible(result.Runtime) + "\n"
	if len(result.Processes) == 1 && len(result.Processes[0].Samples.Weight) == 0 {
		fmt.Fprintf(&out, "%s# %s: these lines are samples of one process\n", process, name)
		s := &result.Processes[0].Samples
		for i := range s.Len() {
			metrics := goBenchMetrics(result, func(m schema.MetricSummary) value { return sampleMetric(s, i, m.Metric) })
			out.WriteString(goBenchLine(name, s.NsPerOp(i), s, i, i+1) + metrics + "\n")
		}
		return out.String()
	}
	for i, ns := range result.Summary.ProcessTimesNs[:min(len(result.Summary.ProcessTimesNs), len(result.Processes))] {
		s := &result.Processes[i].Samples
		metrics := goBenchMetrics(result, func(m schema.MetricSummary) value { return at(m.ProcessValues, i) })
		out.WriteString(process + goBenchLine(name, ns, s, 0, s.Len()) + metrics + "\n")
	}
	return out.String()
}

// goBenchLine covers the samples from first up to end.
func goBenchLine(name string, ns float64, s *schema.Samples, first, end int) string {
	var ops, bytes, count float64
	allocated, counted := s.Readings[schema.AllocBytes], s.Readings[schema.Allocs]
	for i := first; i < end; i++ {
		ops += s.OpsAt(i) * s.WeightAt(i)
		bytes += at(allocated, i).number * s.WeightAt(i)
		count += at(counted, i).number * s.WeightAt(i)
	}
	line := fmt.Sprintf("%s\t%.0f\t%s ns/op", name, max(ops, 1), strconv.FormatFloat(ns, 'f', -1, 64))
	if len(allocated) > 0 {
		line += "\t" + strconv.FormatFloat(bytes/ops, 'f', -1, 64) + " B/op"
	}
	if len(counted) > 0 {
		line += "\t" + strconv.FormatFloat(count/ops, 'f', -1, 64) + " allocs/op"
	}
	return line
}

// procsSuffix would be read as GOMAXPROCS, as in sha-256.
var procsSuffix = regexp.MustCompile(`-(\d+)$`)

// goBenchNames tells apart, as go test does, names that come out alike.
func goBenchNames(x *document.Index) map[*document.Benchmark]string {
	names, uses := map[*document.Benchmark]string{}, map[string]int{}
	for _, b := range x.Benchmarks {
		name := b.Results[0].Benchmark
		for _, param := range b.Results[0].Params {
			name += "/" + param.Name + "=" + param.Text
		}
		name = strings.Join(strings.FieldsFunc(document.Visible(name), unicode.IsSpace), "_")
		name = "Benchmark" + document.Capital(procsSuffix.ReplaceAllString(name, "_$1"))
		if names[b] = name; uses[name] > 0 {
			names[b] = fmt.Sprintf("%s#%02d", name, uses[name])
		}
		uses[name]++
	}
	return names
}
