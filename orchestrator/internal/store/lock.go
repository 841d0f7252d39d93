package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lockPoll is long enough that a waiting run does not disturb the measuring one.
const lockPoll = 250 * time.Millisecond

// LockMachine waits until no other run, of any user, is measuring here. It calls
// onWait once if it has to wait. The system releases the lock when this process
// ends in any way, and children do not inherit it.
func LockMachine(ctx context.Context, onWait func()) (release func(), err error) {
	path := cmp.Or(os.Getenv("ORCHESTRATE_LOCK"), filepath.Join(sharedFolder(), "orchestrate.lock"))
	// Linux refuses O_CREAT on another user's file in /tmp, so creating is a separate step.
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	locked := false
	if err = createShared(path); err == nil {
		locked, err = lock.TryLock()
	}
	if err == nil && !locked {
		onWait()
		_, err = lock.TryLockContext(ctx, lockPoll)
	}
	switch {
	case err == nil:
		return func() { _ = lock.Unlock() }, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	return nil, fmt.Errorf("cannot lock this machine against other runs: %w; set ORCHESTRATE_LOCK to another file, or pass --no-lock", err)
}

// createShared makes a file that every user can read, whatever the umask.
func createShared(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(file.Chmod(0o644), file.Close())
}

// claim takes a lock file that is removed on release. It fails with errClaimed
// rather than wait.
func claim(path string) (release func(), err error) {
	// NFS grants an exclusive lock only on a file that is open for writing.
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, errClaimed
	}
	held, heldErr := lock.Stat()
	named, namedErr := os.Stat(path)
	if heldErr != nil || namedErr != nil || !os.SameFile(held, named) {
		// The last holder removed the file between our opening and locking it.
		return nil, errors.Join(errClaimed, lock.Unlock())
	}
	return func() {
		removeErr := os.Remove(path)
		_ = lock.Unlock()
		if removeErr != nil {
			_ = os.Remove(path) // Windows cannot remove an open file.
		}
	}, nil
}

var errClaimed = errors.New("another run is writing it; give this one its own --output")
