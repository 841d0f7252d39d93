package revision

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
)

// tree is where a commit's files lie for the length of a run.
type tree struct {
	// top is the user's checkout, and prefix the plan's folder within it.
	top, prefix, commit string
	// root is the counterpart of top.
	root string
	lock *flock.Flock
}

// newTree gives a commit the same empty place in every run, since Go and others key
// their caches by path. Runs at the same time get a place each.
func newTree(top, prefix, commit string) (*tree, error) {
	cache, err := toolchain.CacheDir()
	if err != nil {
		return nil, err
	}
	trees, digest := filepath.Join(cache, "trees"), sha256.Sum256([]byte(top+"\x00"+commit))
	err = os.MkdirAll(trees, 0o750)
	for slot := 1; err == nil; slot++ {
		place := filepath.Join(trees, fmt.Sprintf("%x-%d", digest[:6], slot))
		t := &tree{top: top, prefix: prefix, commit: commit, root: filepath.Join(place, filepath.Base(top)), lock: flock.New(place + ".lock")}
		var free bool
		if free, err = t.lock.TryLock(); free {
			// A run that was killed may have left its tree.
			if err = errors.Join(os.RemoveAll(place), os.Mkdir(place, 0o750)); err == nil {
				return t, nil
			}
			t.remove()
		}
	}
	return nil, fmt.Errorf("cannot make room for the old code (%w); set ORCHESTRATE_CACHE to a folder that you can write", err)
}

func (t *tree) index() string { return t.root + ".index" }

func (t *tree) remove() {
	_ = os.RemoveAll(filepath.Dir(t.root))
	_ = t.lock.Close()
}
