package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/orchestrate/orchestrate/schema"
	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

const (
	journalFormat  = "orchestrate-journal"
	journalVersion = 1
	journalSuffix  = ".journal"
)

// Set is one complete set of processes of a case: the unit that a run resumes from.
type Set struct {
	Index int           `json:"index"`
	Wall  time.Duration `json:"wall_ns"`
	// Versions is keyed by runtime.
	Versions map[string]Versions `json:"state,omitempty"`
	// Results has one entry per contender, holding only this set's process.
	Results []schema.Result `json:"results"`
}

// Versions is what a child said of itself.
type Versions struct {
	Runtime        string   `json:"runtime,omitempty"`
	Harness        string   `json:"harness,omitempty"`
	Collector      string   `json:"collector,omitempty"`
	HeapLimitBytes *float64 `json:"heap_limit_bytes,omitempty"`
}

// header is the first line of a journal, and record each of the others.
type header struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Identity Identity `json:"identity"`
}

type record struct {
	Key string `json:"key"`
	Set *Set   `json:"set,omitempty"`
}

// logFile is what a journal needs of a file.
type logFile interface {
	io.WriterAt
	io.Closer
	Sync() error
}

// Journal is the file of JSON lines beside a report that holds a run's samples
// until the report is saved: a header, then the complete sets. It is for one goroutine.
type Journal struct {
	path        string
	identity    Identity
	notice      string
	resumed     map[string][]Set
	otherBuilds bool
	// file is nil once closed, and for a report that goes to a device or pipe.
	file    logFile
	release func()
	hasSets bool
	// committed is the offset after the last set.
	committed int64
}

// Identity is that of the run's first start.
func (j *Journal) Identity() Identity { return j.identity }

// Notice tells the user what became of an earlier journal. It may be empty.
func (j *Journal) Notice() string { return j.notice }

// Sets returns the sets of a case that were complete before this run resumed.
func (j *Journal) Sets(key string) []Set { return j.resumed[key] }

// OtherBuilds is true if those sets come from another release's harnesses. New sets
// must then not join them in one case.
func (j *Journal) OtherBuilds() bool { return j.otherBuilds }

// Resumable says whether --resume would find a complete set.
func (j *Journal) Resumable() bool { return j.hasSets }

// CommitSet adds a set and waits until it is on the disk.
// After an error the journal still holds every earlier set.
func (j *Journal) CommitSet(key string, set Set) error {
	if j.file == nil {
		return nil
	}
	if err := j.commit(record{Key: key, Set: &set}); err != nil {
		return fmt.Errorf("%w; once that is mended, run again with --resume", err)
	}
	j.hasSets = true
	return nil
}

func (j *Journal) commit(line any) error {
	text, err := jsonstream.Marshal(line)
	if err != nil {
		return err
	}
	written, err := j.file.WriteAt(append(text, '\n'), j.committed)
	if err == nil {
		err = j.file.Sync()
	}
	if err == nil {
		j.committed += int64(written)
	}
	return cannotWrite(j.path, err)
}

// Close keeps the journal if there is a set to resume from. It may be called again.
func (j *Journal) Close() error { return j.finish(j.hasSets) }

// Remove closes and deletes the journal, once the whole report is saved.
func (j *Journal) Remove() error { return j.finish(false) }

func (j *Journal) finish(keep bool) error {
	if j.file == nil {
		return nil
	}
	defer j.release()
	err := j.file.Close()
	j.file, j.hasSets = nil, keep
	if !keep {
		err = errors.Join(err, os.Remove(j.path))
	}
	return err
}
