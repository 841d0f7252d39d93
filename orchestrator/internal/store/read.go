// Package store keeps reports on disk, so that neither a crash nor a damaged file
// yields a wrong number.
//
// [Write] replaces a file atomically: a reader sees the old report or the new one.
// [Read] looks at the format's version first, then refuses samples that are unfit
// to compute with, naming the line where it can. While a run lasts, a journal
// beside the report takes each finished set of processes, so that the run can be
// resumed. A lock keeps two runs from measuring on one machine at once.
package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/orchestrate/orchestrate/schema"
	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

// MaxReportBytes is about ten times a report of 1,000 benchmarks on 4 runtimes.
const MaxReportBytes = 1 << 30

// ErrNotReport is wrapped by the error for a file that does not claim to be a
// report, and so may be another harness's output.
var ErrNotReport = errors.New("not an orchestrate report")

var errTooLarge = errors.New("is larger than the limit of 1 GiB; split the run with --filter")

// Read loads a report as it was stored, but for Upgrade. Its samples are fit to compute with;
// whether its summaries follow from them is not checked.
func Read(path string) (*schema.Report, error) { return readFile(path, jsonstream.Read) }

// ReadSummaries is Read without the processes, which are nearly all of a report.
func ReadSummaries(path string) (*schema.Report, error) {
	return readFile(path, jsonstream.ReadWithout[[]schema.Process])
}

// A jsonReader decides how much of a report is decoded.
type jsonReader func(r io.Reader, target any) error

func readFile(path string, read jsonReader) (*schema.Report, error) {
	file, err := Open(path, MaxReportBytes)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readInput(file, read)
}

// ReadInput is Read for a file that is open.
func ReadInput(file *Input) (*schema.Report, error) { return readInput(file, jsonstream.Read) }

func readInput(file *Input, read jsonReader) (*schema.Report, error) {
	if info, err := file.Stat(); err == nil && info.Size() > MaxReportBytes {
		return nil, fmt.Errorf("%s %w", file.Name, errTooLarge)
	}
	return decode(file.Name, file, read)
}

// Decode is Read for a stream, which errors call name.
func Decode(name string, r io.Reader) (*schema.Report, error) {
	return decode(name, r, jsonstream.Read)
}

func decode(name string, r io.Reader, read jsonReader) (*schema.Report, error) {
	var lines lineIndex
	text := &io.LimitedReader{R: io.TeeReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), &lines), N: MaxReportBytes + 1}
	var head bytes.Buffer
	// A newer format may give the other keys any shape.
	format, version := "", 0
	err := jsonstream.Pick(io.TeeReader(text, &head), map[string]any{"format": &format, "version": &version})
	switch {
	case format != schema.Format:
		return nil, fmt.Errorf("%s: %w", name, ErrNotReport)
	case err != nil:
		return nil, lines.locate(name, err)
	case version > schema.Version:
		return nil, fmt.Errorf("%s has report format %d, and this orchestrate reads up to %d; upgrade orchestrate", name, version, schema.Version)
	case version < 1:
		return nil, fmt.Errorf("%s: version must be 1 or more", name)
	}
	report := new(schema.Report)
	err = read(io.MultiReader(&head, text), report)
	if text.N == 0 {
		return nil, fmt.Errorf("%s %w", name, errTooLarge)
	}
	if err != nil {
		return nil, lines.locate(name, err)
	}
	if err := checkReport(report); err != nil {
		return nil, fmt.Errorf("%s is not a valid report: %w", name, err)
	}
	Upgrade(report)
	return report, nil
}
