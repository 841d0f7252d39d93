// Package store keeps reports on disk: it reads and checks them, replaces files
// atomically, journals a run so that it can be resumed, and keeps two runs from
// measuring on one machine at once.
package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/orchestrate/orchestrate/schema"
)

// maxReportBytes is about ten times a report of 1,000 benchmarks on 4 runtimes.
const maxReportBytes = 1 << 30

// ErrNotReport is wrapped by the error for a file that does not claim to be a
// report, and so may be another harness's output.
var ErrNotReport = errors.New("not an orchestrate report")

var (
	errTooLarge = errors.New("is larger than the limit of 1 GiB; split the run with --filter")

	decoding = json.JoinOptions(jsonv1.FormatDurationAsNano(true),
		json.WithUnmarshalers(json.JoinUnmarshalers(json.UnmarshalFromFunc(decodeColumn), json.UnmarshalFromFunc(refuseNull))))
)

// Read loads a report as it was stored. Its samples are fit to compute with;
// whether its summaries follow from them is not checked.
func Read(path string) (*schema.Report, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxReportBytes {
		return nil, fmt.Errorf("%s %w", path, errTooLarge)
	}
	return Decode(path, file)
}

// Decode is Read for a stream, which errors call name.
func Decode(name string, r io.Reader) (*schema.Report, error) {
	var lines lineIndex
	text := &io.LimitedReader{R: io.TeeReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), &lines), N: maxReportBytes + 1}
	var head bytes.Buffer
	format, version, err := readHeader(io.TeeReader(text, &head))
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
	err = json.UnmarshalRead(io.MultiReader(&head, text), report, decoding)
	if text.N == 0 {
		return nil, fmt.Errorf("%s %w", name, errTooLarge)
	}
	if err != nil {
		return nil, lines.locate(name, err)
	}
	if err := checkReport(report); err != nil {
		return nil, fmt.Errorf("%s is not a valid report: %w", name, err)
	}
	return report, nil
}

// readHeader finds format and version without interpreting anything else, since
// a newer format may give the other keys any shape.
func readHeader(r io.Reader) (format string, version int, err error) {
	decoder := jsontext.NewDecoder(r)
	if open, err := decoder.ReadToken(); err != nil || open.Kind() != '{' {
		return "", 0, err
	}
	for (format == "" || version == 0) && decoder.PeekKind() != '}' {
		key, err := decoder.ReadToken()
		if err != nil {
			return format, version, err
		}
		switch key.String() {
		case "format":
			err = json.UnmarshalDecode(decoder, &format)
		case "version":
			err = json.UnmarshalDecode(decoder, &version)
		default:
			err = decoder.SkipValue()
		}
		if err != nil {
			return format, version, err
		}
	}
	return format, version, nil
}

// refuseNull keeps a number that must be there from being read as 0.
func refuseNull(decoder *jsontext.Decoder, _ *float64) error {
	if decoder.PeekKind() == 'n' {
		return errors.New("not a number")
	}
	return json.SkipFunc
}
