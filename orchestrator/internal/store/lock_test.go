//go:build unix

package store

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func ownLock(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "lock")
	t.Setenv("ORCHESTRATE_LOCK", path)
	return path
}

func lockAtOnce(t *testing.T) (release func()) {
	release, err := LockMachine(t.Context(), func() { t.Fatal("had to wait") })
	must(t, err)
	return release
}

func TestASecondLockWaitsForTheFirst(t *testing.T) {
	ownLock(t)
	first := lockAtOnce(t)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := LockMachine(ctx, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled wait gave %v", err)
	}
	second, err := LockMachine(t.Context(), first)
	must(t, err)
	second()
}

func TestOtherUsersCanOpenTheLock(t *testing.T) {
	path := ownLock(t)
	defer unix.Umask(unix.Umask(0o077))
	lockAtOnce(t)()
	info, err := os.Stat(path)
	must(t, err)
	if info.Mode() != 0o644 {
		t.Errorf("mode is %v", info.Mode())
	}
}

// The test runs itself as a holder that starts a child and is then killed.
func TestTheLockDiesWithItsHolderThoughAChildLives(t *testing.T) {
	if os.Getenv("HOLD_LOCK") != "" {
		defer lockAtOnce(t)()
		child := exec.Command("cat")
		child.Stdin = os.Stdin
		must(t, child.Start())
		must(t, unix.Kill(os.Getpid(), unix.SIGKILL))
	}
	ownLock(t)
	input, keepAlive, err := os.Pipe()
	must(t, err)
	defer input.Close()
	defer keepAlive.Close()
	holder := exec.Command(os.Args[0], "-test.run", t.Name())
	holder.Env, holder.Stdin = append(os.Environ(), "HOLD_LOCK=1"), input
	wantError(t, holder.Run(), "killed")
	lockAtOnce(t)()
}
