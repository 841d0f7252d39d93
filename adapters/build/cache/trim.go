package cache

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

const (
	// SizeVariable sets how much the builds may take.
	SizeVariable = "ORCHESTRATE_CACHE_SIZE"
	// DefaultSize leaves room for hundreds of Go programs, and some projects' dependencies.
	DefaultSize = "5GiB"
)

// entryName matches a build or a revision's tree, and the files beside it. Nothing else is
// ever removed, since the user may have pointed the cache at a folder with other things in it.
var entryName = regexp.MustCompile(`^(.+-[0-9a-f]{32}|[0-9a-f]{12}-\d+)(\.lock|\.tmp|\.size)?$`)

func sizeLimit() (int64, error) {
	text := cmp.Or(os.Getenv(SizeVariable), DefaultSize)
	bytes, err := humanize.ParseBytes(text)
	// A bare number would be bytes, which nobody means.
	if _, hasUnit := strconv.ParseFloat(text, 64); err != nil || hasUnit == nil && bytes > 0 {
		return 0, fmt.Errorf("%s is %q; give a size with its unit, such as 20GiB", SizeVariable, text)
	}
	return int64(min(bytes, 1<<62)), nil
}

// entry is a build, or with no time of use what is left of one that failed or was killed.
type entry struct {
	path  string
	bytes int64
	used  time.Time
}

// entriesIn lists the oldest first.
func entriesIn(folder string) []entry {
	files, _ := os.ReadDir(folder)
	found := map[string]entry{}
	for _, file := range files {
		if match := entryName.FindStringSubmatch(file.Name()); match != nil {
			e := found[match[1]]
			e.path = filepath.Join(folder, match[1])
			if info, err := file.Info(); err == nil && match[2] == "" {
				e.used = info.ModTime()
			}
			found[match[1]] = e
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b entry) int { return a.used.Compare(b.used) })
}

// builds weighs each build once, since installed dependencies have many files.
func (r *run) builds() (entries []entry, total int64) {
	entries = entriesIn(filepath.Join(r.root, buildsFolder))
	for i, e := range entries {
		if e.used.IsZero() {
			continue
		}
		noted, _ := os.ReadFile(e.path + ".size")
		bytes, err := strconv.ParseInt(string(noted), 10, 64)
		if err != nil {
			bytes = weigh(e.path)
			_ = os.WriteFile(e.path+".size", fmt.Append(nil, bytes), 0o600)
		}
		entries[i].bytes = bytes
		total += bytes
	}
	return entries, total
}

func weigh(folder string) (bytes int64) {
	_ = filepath.WalkDir(folder, func(_ string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			if info, err := file.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil
	})
	return bytes
}

// trim drops what no live run uses: all that was left behind, and the oldest builds past limit.
// It moves them into the run's folder first, so that nobody finds half a build.
func (r *run) trim(limit int64) {
	builds, total := r.builds()
	trash := filepath.Join(r.folder, "trash")
	var ended []string
	r.guarded((*flock.Flock).Lock, func() {
		var held map[string]bool
		held, ended = r.others()
		for _, e := range builds {
			// One that was unfinished a moment ago may be whole by now.
			excess := total > limit || limit == 0 || e.used.IsZero() && !walk.Exists(e.path)
			if excess && !held[filepath.Base(e.path)] && discard(e.path, trash) {
				total -= e.bytes
			}
		}
		for _, tree := range entriesIn(filepath.Join(r.root, treesFolder)) {
			discard(tree.path, trash)
		}
	})
	removeAll(append(ended, trash)...)
}

// discard leaves alone what is locked, as a tree is while it is measured.
func discard(path, trash string) bool {
	lock := flock.New(path + ".lock")
	defer func() { _ = lock.Close() }()
	if free, _ := lock.TryLock(); !free || os.MkdirAll(trash, 0o750) != nil {
		return false
	}
	for _, part := range []string{path, path + ".tmp", path + ".size", path + ".lock"} {
		_ = os.Rename(part, filepath.Join(trash, filepath.Base(part)))
	}
	return !walk.Exists(path)
}

// removeAll also removes folders that a build tool made read-only.
func removeAll(paths ...string) {
	for _, path := range paths {
		if os.RemoveAll(path) == nil {
			continue
		}
		_ = filepath.WalkDir(path, func(inner string, file fs.DirEntry, err error) error {
			if err == nil && file.IsDir() {
				_ = os.Chmod(inner, 0o700)
			}
			return nil
		})
		_ = os.RemoveAll(path)
	}
}

// Usage is what the cache holds.
type Usage struct {
	Folder string
	Builds int
	// Toolchains do not count against Limit, and are never dropped.
	BuildBytes, Limit, ToolchainBytes int64
}

// Inspect weighs the cache. With clean, it first drops every build that no run is using.
func Inspect(clean bool) (Usage, error) {
	r, err := thisRun()
	if err != nil {
		return Usage{}, err
	}
	if clean {
		r.trim(0)
	}
	builds, bytes := r.builds()
	builds = slices.DeleteFunc(builds, func(e entry) bool { return e.used.IsZero() })
	limit, err := sizeLimit()
	return Usage{r.root, len(builds), bytes, limit, weigh(filepath.Join(r.root, "toolchains"))}, err
}
