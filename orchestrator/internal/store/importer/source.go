package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/formats/criterion"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

// maxFileBytes is room for ten million samples in the widest form of our own CSV.
const maxFileBytes = 4 << 30

const unreadable = "%s: it cannot be read to its end: %w"

var (
	errTooLarge = errors.New("it is larger than the limit of 4 GiB; split it and import the parts")
	digestSeed  = maphash.MakeSeed()
)

// source is one file: either a stored report or another harness's results.
type source struct {
	path   string
	digest uint64
	stored *schema.Report
	*formats.File
}

// openCriterion reads results that are spread over a folder.
func openCriterion(path, folder string) (*source, error) {
	file, err := criterion.ReadFolder(os.DirFS(folder))
	if err = cmp.Or(err, file.Settle()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	results, err := json.Marshal(file.Results)
	return &source{path: path, digest: maphash.Bytes(digestSeed, results), File: file}, err
}

func (o Options) open(path string) (*source, error) {
	if folder := filepath.Dir(path); filepath.Base(path) == criterion.SampleFile && walk.IsFile(filepath.Join(folder, "benchmark.json")) {
		return openCriterion(path, folder)
	} else if walk.IsDir(path) {
		return openCriterion(path, path)
	}
	file, err := store.Open(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s: %w", file.Name, errTooLarge)
	}
	return o.read(file.Name, file)
}

func (o Options) read(path string, file io.ReadSeeker) (*source, error) {
	var digest maphash.Hash
	digest.SetSeed(digestSeed)
	decoded, err := decode(file)
	if err != nil {
		return nil, fmt.Errorf(unreadable, path, err)
	}
	limited := &io.LimitedReader{R: decoded, N: maxFileBytes + 1}
	text := bufio.NewReaderSize(io.TeeReader(limited, &digest), formats.HeadBytes)
	head, err := text.Peek(formats.HeadBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf(unreadable, path, err)
	}
	s := &source{path: path}
	if isReport(head) {
		s.stored, err = store.Decode(path, text)
		return s, err
	}
	s.File, err = o.convert(bytes.Clone(head), text)
	if limited.N == 0 {
		err = errTooLarge
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, locate(err, file))
	}
	s.digest = digest.Sum64()
	return s, nil
}

// decode unpacks gzip, as pyperf writes it, and honours a byte-order mark, such as PowerShell and Excel write.
func decode(file io.Reader) (text io.Reader, err error) {
	buffered := bufio.NewReader(file)
	text = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		text, err = gzip.NewReader(buffered)
	}
	return transform.NewReader(text, unicode.BOMOverride(transform.Nop)), err
}

// locate rewords a JSON error with its line, which takes a second reading.
func locate(err error, file io.ReadSeeker) error {
	fault, ok := err.(*jsonstream.Error) //nolint:errorlint // a wrapped one has its line already
	if !ok {
		return err
	}
	problem := fault.Pointer + " is not what the harness writes there"
	if fault.Syntax != nil {
		problem = fmt.Sprintf("the JSON is cut short or damaged (%v)", fault.Syntax)
	}
	if _, err := file.Seek(0, io.SeekStart); err == nil {
		var newlines newlineCounter
		decoded, _ := decode(file) // It has been decoded once.
		if _, err := io.CopyN(&newlines, decoded, fault.Offset); err == nil {
			problem = fmt.Sprintf("line %d: %s", newlines+1, problem)
		}
	}
	return errors.New(problem + "; export the file again")
}

type newlineCounter int

func (c *newlineCounter) Write(text []byte) (int, error) {
	*c += newlineCounter(bytes.Count(text, []byte("\n")))
	return len(text), nil
}
