package bisect

import (
	"cmp"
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
	"time"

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
	Commits []string `json:"commits"`
	Batch   batch    `json:"batch"`
}

type batch struct {
	Series []Series      `json:"series"`
	Wall   time.Duration `json:"wall_ns"`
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

// Measure replays saved batches for as long as the step wants them, and saves any others.
func (j *Journal) Measure(ctx context.Context, step Step) error {
	if step.Glance {
		return j.lab.Measure(ctx, step)
	}
	wanted := func(series Series) bool {
		return (step.Subjects == nil || slices.Contains(step.Subjects, series.Subject)) && step.Wants(series.Subject)
	}
	replayedSets := 0
	for ; j.next < len(j.entries); j.next++ {
		saved := j.entries[j.next]
		if !slices.Equal(saved.Commits, step.Commits) || !slices.ContainsFunc(saved.Batch.Series, wanted) {
			break
		}
		for _, series := range saved.Batch.Series {
			step.Take(series, saved.Batch.Wall/time.Duration(len(saved.Batch.Series)))
			replayedSets += len(series.TimesNs[step.Commits[0]])
		}
	}
	if step.Subjects != nil && !slices.ContainsFunc(step.Subjects, step.Wants) {
		return nil
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	take := step.Take
	step.SkippedLayouts += replayedSets
	step.Take = func(series Series, wall time.Duration) {
		take(series, wall)
		j.entries, j.next = append(j.entries[:j.next], entry{step.Commits, batch{[]Series{series}, wall}}), j.next+1
		if err := store.WriteFile(j.path, func(w io.Writer) error { return json.NewEncoder(w).Encode(j.entries) }); err != nil {
			fail(err)
		}
	}
	err := j.lab.Measure(ctx, step)
	return cmp.Or(context.Cause(ctx), err)
}

// Remove deletes the file, once the search has its answer.
func (j *Journal) Remove() { _ = os.Remove(j.path) }
