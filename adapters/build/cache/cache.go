// Package cache keeps builds in the per-user cache, under a digest of
// everything that went into them. A build is made in a scratch folder and then
// renamed, so an entry is either whole or absent. The cache has a size, past which it
// drops the builds that were used longest ago. It is not an API.
package cache

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/schema"
)

const lockRetry = 20 * time.Millisecond

// Get returns the folder that holds the build for key, and calls build to fill
// an empty folder if there is none yet. That folder is renamed afterwards, so
// nothing in it may refer to it by path. A failed build is not kept. The folder
// stays for as long as this process lives.
func Get(ctx context.Context, key *Key, build func(dir string) error) (string, schema.Build, error) {
	digest, err := key.Digest()
	if err != nil {
		return "", schema.Build{}, err
	}
	run, err := thisRun()
	if err != nil {
		return "", schema.Build{}, err
	}
	dir := filepath.Join(run.root, buildsFolder, key.kind+"-"+digest[:32])
	run.hold(dir)
	if walk.Exists(dir) {
		return dir, schema.Build{Digest: digest, Cached: true}, nil
	}
	unlock, err := lock(ctx, dir)
	if err != nil {
		return "", schema.Build{}, fmt.Errorf("cannot use the build cache: %w; set ORCHESTRATE_CACHE to a writable folder", err)
	}
	defer unlock()
	cached := walk.Exists(dir) // Another run may have built it while we waited.
	if !cached {
		if err := fill(dir, build); err != nil {
			return "", schema.Build{}, err
		}
	}
	return dir, schema.Build{Digest: digest, Cached: cached}, nil
}

func lock(ctx context.Context, dir string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(dir), 0o750); err != nil {
		return nil, err
	}
	file := flock.New(dir + ".lock")
	if _, err := file.TryLockContext(ctx, lockRetry); err != nil {
		return nil, err
	}
	return func() { _ = file.Unlock() }, nil
}

// fill gives each attempt a scratch folder of its own, because the compiler of
// a run that was killed may still be writing to an earlier one.
func fill(dir string, build func(dir string) error) error {
	attempts := dir + ".tmp"
	if err := os.MkdirAll(attempts, 0o750); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(attempts) }()
	scratch, err := os.MkdirTemp(attempts, "")
	if err != nil {
		return err
	}
	if err := build(scratch); err != nil {
		return err
	}
	return os.Rename(scratch, dir)
}
