// Package criterion reads what Rust's criterion saves, and what cargo-criterion prints. It is not an API.
//
// A benchmark is one process. Each sample is the total of another number of iterations.
package criterion

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// SampleFile holds a benchmark's samples. Its name is in a file beside it.
const SampleFile = "sample.json"

// ReadFolder takes the samples in a folder, or else the latest of every benchmark below it.
func ReadFolder(folder fs.FS) (*formats.File, error) {
	file := new(formats.File)
	err := fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		dir := path.Dir(name)
		if err != nil || path.Base(name) != SampleFile || dir != "." && path.Base(dir) != "new" {
			return err
		}
		var saved struct {
			ID           string `json:"full_id"`
			Iters, Times []float64
		}
		for _, part := range []string{name, path.Join(dir, "benchmark.json")} {
			text, err := fs.ReadFile(folder, part)
			if err = cmp.Or(err, json.Unmarshal(text, &saved)); err != nil {
				return fmt.Errorf("%s: %w; run cargo bench again", part, err)
			}
		}
		return add(file, saved.ID, "ns", saved.Iters, saved.Times)
	})
	if err == nil && len(file.Results) == 0 {
		err = errors.New("it is a folder without criterion's results; name a file, or a folder such as target/criterion")
	}
	return file, err
}

// ReadMessages reads the output of cargo criterion --message-format=json.
func ReadMessages(r io.Reader) (*formats.File, error) {
	file, lines := new(formats.File), bufio.NewScanner(r)
	lines.Buffer(nil, 1<<28)
	for number := 1; lines.Scan(); number++ {
		var message struct {
			ID, Unit string
			Iters    []float64 `json:"iteration_count"`
			Times    []float64 `json:"measured_values"`
		}
		if !bytes.Contains(lines.Bytes(), []byte(`"benchmark-complete"`)) {
			continue
		}
		if err := cmp.Or(json.Unmarshal(lines.Bytes(), &message), add(file, message.ID, message.Unit, message.Iters, message.Times)); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	return file, lines.Err()
}

func add(file *formats.File, id, unit string, iters, times []float64) error {
	if len(iters) != len(times) {
		return fmt.Errorf("%s has %d counts of iterations for %d times", id, len(iters), len(times))
	}
	result := schema.Result{Benchmark: id, Runtime: "rust", Status: schema.StatusOK, Processes: []schema.Process{{Samples: schema.Samples{ElapsedNs: times, Ops: iters}}}}
	if unit != "ns" {
		result.Status, result.Reason, result.Processes = schema.StatusSkipped, fmt.Sprintf("its unit is %q, not a time", unit), nil
	}
	file.Results = append(file.Results, result)
	return nil
}
