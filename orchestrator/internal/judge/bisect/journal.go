package bisect

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
)

// Journal is a Lab that saves each batch of another. The same batches lead a search
// to the same questions, so it resumes by being given them again.
type Journal struct {
	lab     Lab
	path    string
	entries []entry
	// next is the entry to replay.
	next int
}

type entry struct {
	Commits  []string  `json:"commits"`
	Subjects []Subject `json:"subjects,omitempty"`
	Batch    Batch     `json:"batch"`
}

// OpenJournal keeps its file in the cache, so as to leave the checkout alone. identity
// is all that must be equal for an earlier search's batches to count.
func OpenJournal(lab Lab, identity any, resume bool) (*Journal, error) {
	cache, cacheErr := toolchain.CacheDir()
	text, err := json.Marshal(identity)
	if err := errors.Join(cacheErr, err); err != nil {
		return nil, err
	}
	j := &Journal{lab: lab, path: filepath.Join(cache, "bisections", fmt.Sprintf("%.16x.json", sha256.Sum256(text)))}
	if err := os.MkdirAll(filepath.Dir(j.path), 0o750); err != nil || !resume {
		return j, err
	}
	saved, err := os.ReadFile(j.path)
	if err == nil {
		err = json.Unmarshal(saved, &j.entries)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot resume from %s: %w; run without --resume to start afresh", j.path, err)
	}
	return j, nil
}

// Batches counts those that are saved.
func (j *Journal) Batches() int { return len(j.entries) }

// Measure replays saved batches for as long as the questions are the same.
func (j *Journal) Measure(ctx context.Context, commits []string, subjects []Subject) (Batch, error) {
	if j.next < len(j.entries) {
		if saved := j.entries[j.next]; slices.Equal(saved.Commits, commits) && slices.Equal(saved.Subjects, subjects) {
			j.next++
			return saved.Batch, nil
		}
	}
	batch, err := j.lab.Measure(ctx, commits, subjects)
	if err != nil {
		return Batch{}, err
	}
	j.entries, j.next = append(j.entries[:j.next], entry{commits, subjects, batch}), j.next+1
	return batch, store.WriteFile(j.path, func(w io.Writer) error { return json.NewEncoder(w).Encode(j.entries) })
}

// Remove deletes the file, once the search has its answer.
func (j *Journal) Remove() { _ = os.Remove(j.path) }
