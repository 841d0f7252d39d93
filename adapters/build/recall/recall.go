// Package recall keeps what was learnt from running a program, for as long as the program
// and every file that it used stay the same. It is not an API.
package recall

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/proc/watch"
)

// A file past largeFile is known by its size and time.
const largeFile = 16 << 20

// passing variables are new in every shell or job of a CI service.
var passing = regexp.MustCompile(`^(_=|OLDPWD=|SHLVL=|SSH_|GITHUB_|RUNNER_|ACTIONS_|INVOCATION_ID=|JOURNAL_STREAM=|SYSTEMD_)`)

type record[T any] struct {
	Value T
	// Listed and Stamps are by path.
	Listed map[string]bool
	Stamps map[string]string
}

// Do gives what an earlier work returned, if the job, the environment and the key are the
// same, and no file that its process used has changed. work must have its process followed by w, which is nil
// where that cannot be done. Nothing is kept after an error, or if the process did something unseen.
func Do[T any](ctx context.Context, job adapters.Job, key *cache.Key, work func(w *watch.Watch) (T, error)) (T, error) {
	key.Text(job.Dir, job.Toolchain.Path, fmt.Sprintf("%q %q %q %v", job.Runtime.Args, job.Runtime.Env, job.Params, job.Threads))
	key.Text(slices.DeleteFunc(slices.Sorted(slices.Values(os.Environ())), passing.MatchString)...)
	if !watch.Files {
		return work(nil)
	}
	dir, _, cacheErr := cache.Get(ctx, key, func(string) error { return nil })
	path := filepath.Join(dir, "record.json")
	var kept record[T]
	// A record that two runs wrote at once is no JSON, and is made again.
	if text, err := os.ReadFile(path); errors.Join(cacheErr, err, json.Unmarshal(text, &kept)) == nil && kept.holds() {
		return kept.Value, nil
	}
	w := new(watch.Watch)
	value, err := work(w)
	if err != nil || cacheErr != nil || w.Unseen != "" || w.Hindered || len(w.Args) == 0 {
		return value, err
	}
	kept = record[T]{value, map[string]bool{}, map[string]string{}}
	for used, use := range w.Paths {
		if kept.Stamps[used] = stamp(used, use.Listed); use.Listed {
			kept.Listed[used] = true
		}
	}
	if text, err := json.Marshal(kept); err == nil {
		_ = os.WriteFile(path, text, 0o600) // Without it, the work is only done again.
	}
	return value, nil
}

func (r *record[T]) holds() bool {
	for path, then := range r.Stamps {
		if stamp(path, r.Listed[path]) != then {
			return false
		}
	}
	return true
}

func stamp(path string, listed bool) string {
	real, err := filepath.EvalSymlinks(path)
	info, statErr := os.Stat(real)
	switch {
	case err != nil || statErr != nil:
		return "absent"
	case info.IsDir() && listed:
		entries, err := os.ReadDir(path)
		return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, real, entries, err)))
	case !info.Mode().IsRegular():
		return real
	case info.Size() > largeFile:
		return fmt.Sprint(real, info.Size(), info.ModTime().UnixNano())
	}
	content, err := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(content, real, err)))
}
