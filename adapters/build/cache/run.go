package cache

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
)

const (
	buildsFolder, treesFolder, runsFolder = "builds", "trees", "runs"
	// heldFile lists the builds that a run uses.
	heldFile = "held"
)

var (
	runID   = rand.Text()[:12]
	runName = regexp.MustCompile(`^[A-Z2-7]{12}$`)

	runsMutex sync.Mutex
	runs      = map[string]*run{}
)

// run is this process's claim on a cache: a folder with a lock, which the system
// releases however the process ends. One file descriptor serves for any number of builds.
type run struct {
	root, folder string
	alive        *flock.Flock
	held         sync.Map
}

// thisRun begins a claim, and first clears what killed runs have left.
func thisRun() (*run, error) {
	root, err := toolchain.CacheDir()
	if err != nil {
		return nil, err
	}
	limit, err := sizeLimit()
	if err != nil {
		return nil, err
	}
	runsMutex.Lock()
	defer runsMutex.Unlock()
	if runs[root] == nil {
		r := &run{root: root, folder: filepath.Join(root, runsFolder, runID)}
		r.alive = flock.New(filepath.Join(r.folder, "lock"))
		// Errors are left to whatever must write here: a cache that can only be read still serves.
		_ = os.MkdirAll(filepath.Dir(r.folder), 0o750)
		r.guarded((*flock.Flock).RLock, func() {
			_ = os.Mkdir(r.folder, 0o750)
			_ = r.alive.Lock()
		})
		runs[root] = r
		r.trim(limit)
	}
	return runs[root], nil
}

// guarded keeps claims, which share the lock, apart from the choice of what to drop.
func (r *run) guarded(lock func(*flock.Flock) error, do func()) {
	guard := flock.New(filepath.Join(r.root, runsFolder, "lock"))
	if lock(guard) == nil {
		defer func() { _ = guard.Close() }()
		do()
	}
}

// hold keeps every run from dropping a build, which need not exist yet, and marks it as used.
func (r *run) hold(dir string) {
	once, _ := r.held.LoadOrStore(dir, new(sync.Once))
	once.(*sync.Once).Do(func() {
		r.guarded((*flock.Flock).RLock, func() {
			if list, err := os.OpenFile(filepath.Join(r.folder, heldFile), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
				_, _ = list.WriteString(filepath.Base(dir) + "\n")
				_ = list.Close()
			}
			_ = os.Chtimes(dir, time.Time{}, time.Now())
		})
	})
}

// others gives the builds that live runs hold, and the folders of the runs that have ended.
func (r *run) others() (held map[string]bool, ended []string) {
	held = map[string]bool{}
	entries, _ := os.ReadDir(filepath.Dir(r.folder))
	for _, entry := range entries {
		if !runName.MatchString(entry.Name()) {
			continue
		}
		folder := filepath.Join(r.root, runsFolder, entry.Name())
		lock := flock.New(filepath.Join(folder, "lock"))
		if folder != r.folder {
			free, _ := lock.TryLock()
			if _ = lock.Close(); free {
				ended = append(append(ended, scratchOf(entry.Name())...), folder)
				continue
			}
		}
		list, _ := os.ReadFile(filepath.Join(folder, heldFile))
		for name := range strings.Lines(string(list)) {
			held[strings.TrimSpace(name)] = true
		}
	}
	return held, ended
}

// Scratch makes a temporary folder, and gives the function that removes it. If this
// process is killed first, the next that uses the cache removes it.
func Scratch(kind string) (dir string, remove func(), err error) {
	if _, err := thisRun(); err != nil {
		return "", nil, err
	}
	dir, err = os.MkdirTemp("", "orchestrate-"+runID+"-"+kind+"-")
	return dir, func() { _ = os.RemoveAll(dir) }, err
}

func scratchOf(id string) (folders []string) {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "orchestrate-"+id+"-") {
			folders = append(folders, filepath.Join(os.TempDir(), entry.Name()))
		}
	}
	return folders
}

// Close gives up all that this process holds, and brings the cache down to its size.
func Close() {
	runsMutex.Lock()
	defer runsMutex.Unlock()
	for _, r := range runs {
		_ = os.Remove(filepath.Join(r.folder, heldFile))
		if limit, err := sizeLimit(); err == nil {
			r.trim(limit)
		}
		_ = r.alive.Close()
		removeAll(append(scratchOf(runID), r.folder)...)
	}
	clear(runs)
}
