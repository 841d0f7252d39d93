// Package samplescsv reads a CSV with one row for each sample. It is not an API.
//
// It is the way in for a harness that has no reader: the columns benchmark,
// runtime, process and ns_per_op are enough. It is also what --format samples
// writes, and those samples come back exactly. People edit such files in
// spreadsheets, so an error names its line and a remedy.
package samplescsv

import (
	"io"
	"math"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

const maxRound = 1 << 24

var metrics = []schema.Metric{
	schema.GCCount, schema.GCPauseNs, schema.AllocBytes, schema.CPUNs, schema.StarvedNs, schema.ReadBytes,
	schema.WriteBytes, schema.OtherBytes, schema.Cycles, schema.Instructions, schema.Compiled, schema.RSSBytes, schema.Allocs,
}

// rowReader gathers rows by contender and process.
type rowReader struct {
	table   *formats.Table
	results []schema.Result
	// byCells and byContender index results, as spelled and as meant.
	byCells     map[[4]string]int
	byContender map[[2]string]int
	processes   map[processKey]int
	// The rest are columns.
	benchmark, params, group, runtime, process, phase int
	nsPerOp, ops, elapsedNs, weight, round, dropped   int
	readings                                          []int
}

type processKey struct {
	result int
	label  string
}

// Read converts the rows, which may be in any order.
func Read(r io.Reader) (*formats.File, error) {
	t, err := formats.OpenTable(r, "benchmark", "runtime", "process", "ns_per_op")
	if err != nil {
		return nil, err
	}
	reader := &rowReader{
		table: t, byCells: map[[4]string]int{}, byContender: map[[2]string]int{}, processes: map[processKey]int{},
		benchmark: t.Column("benchmark"), params: t.Column("params"), group: t.Column("group"), runtime: t.Column("runtime"),
		process: t.Column("process"), phase: t.Column("phase"), nsPerOp: t.Column("ns_per_op"), ops: t.Column("ops"),
		elapsedNs: t.Column("elapsed_ns"), weight: t.Column("weight"), round: t.Column("round"), dropped: t.Column("dropped"),
	}
	// Readings are totals over a batch, and mean nothing without its size.
	if reader.ops >= 0 {
		for _, metric := range metrics {
			reader.readings = append(reader.readings, t.Column(string(metric)))
		}
	}
	for t.Next() {
		reader.addSample(reader.samplesOf(reader.processOf(reader.resultIndex())))
	}
	noteLookalikes(reader.results)
	return &formats.File{Results: reader.results}, t.Err()
}

func (r *rowReader) resultIndex() int {
	t := r.table
	cells := [4]string{t.Text(r.benchmark), t.Text(r.params), t.Text(r.group), t.Text(r.runtime)}
	if index, known := r.byCells[cells]; known {
		return index
	}
	result := schema.Result{Benchmark: unguard(cells[0]), Group: unguard(cells[2]), Runtime: unguard(cells[3]), Status: schema.StatusOK}
	var err error
	if result.Params, err = parseParams(unguard(cells[1])); err != nil {
		t.Fail("%v", err)
	}
	if result.Benchmark == "" || result.Runtime == "" {
		t.Fail("every row needs a benchmark and a runtime; fill them in or delete the row")
	}
	index, known := r.byContender[formats.Contender(&result)]
	if !known {
		index = len(r.results)
		r.byContender[formats.Contender(&result)], r.results = index, append(r.results, result)
	} else if first := r.results[index].Group; first != result.Group {
		t.Fail("%s is in the group %q here but in %q above; give it one group, or two names", result.Title(), result.Group, first)
	}
	r.byCells[cells] = index
	return index
}

func (r *rowReader) processOf(result int) *schema.Process {
	key := processKey{result, r.table.Text(r.process)}
	processes := &r.results[result].Processes
	index, known := r.processes[key]
	if !known {
		if key.label == "" {
			r.table.Fail("process is empty; number the process that gave this sample")
		}
		index = len(*processes)
		key.label = strings.Clone(key.label) // or it would keep its whole row in memory
		r.processes[key], *processes = index, append(*processes, schema.Process{})
	}
	return &(*processes)[index]
}

func (r *rowReader) samplesOf(process *schema.Process) *schema.Samples {
	switch phase := r.table.Text(r.phase); strings.ToLower(phase) {
	case "warmup", "warm-up":
		return formats.WarmupOf(process)
	case "measured", "":
	default:
		r.table.Fail("phase is %q; it must be warmup or measured", phase)
	}
	return &process.Samples
}

func (r *rowReader) addSample(samples *schema.Samples) {
	t, row := r.table, samples.Len()
	ops := 1.0
	if r.filled(r.ops, "ops", len(samples.Ops), row) {
		ops = r.count(r.ops, "ops")
		samples.Ops = append(samples.Ops, ops)
	}
	if r.filled(r.weight, "weight", len(samples.Weight), row) {
		samples.Weight = append(samples.Weight, r.count(r.weight, "weight"))
	}
	if r.filled(r.round, "round", len(samples.Round), row) {
		round := t.Number(r.round)
		if round > maxRound {
			t.Fail("round is %s, past the limit of %d", t.Text(r.round), maxRound)
		}
		samples.Round = append(samples.Round, int(round))
	}
	samples.ElapsedNs = append(samples.ElapsedNs, r.elapsed(ops))
	switch dropped := t.Text(r.dropped); strings.ToLower(dropped) {
	case "true", "yes", "1":
		samples.Dropped = append(samples.Dropped, row)
	case "false", "no", "0", "":
	default:
		t.Fail("dropped is %q; it must be true or empty", dropped)
	}
	for i, column := range r.readings {
		if t.Text(column) != "" {
			formats.AddReading(samples, metrics[i], t.Number(column))
		}
	}
}

// filled says whether an optional cell has a value, as all or none of a process's must.
func (r *rowReader) filled(column int, name string, filledAbove, rowsAbove int) bool {
	filled := r.table.Text(column) != ""
	if filled && filledAbove < rowsAbove || !filled && filledAbove > 0 {
		r.table.Fail("%s is empty in only some rows of this process; fill in all or none", name)
	}
	return filled
}

func (r *rowReader) count(column int, name string) float64 {
	count := r.table.Number(column)
	if !formats.IsCount(count) {
		r.table.Fail("%s is %s; it must be a whole number from 1 up, without thousands separators", name, r.table.Text(column))
	}
	return count
}

// elapsed follows ns_per_op. The column elapsed_ns only restores the last bits
// that dividing by ops lost.
func (r *rowReader) elapsed(ops float64) float64 {
	elapsedNs := r.table.Number(r.nsPerOp) * ops
	if r.table.Text(r.elapsedNs) != "" {
		if exact := r.table.Number(r.elapsedNs); math.Abs(exact-elapsedNs) <= 1e-14*elapsedNs {
			return exact
		}
	}
	return elapsedNs
}
