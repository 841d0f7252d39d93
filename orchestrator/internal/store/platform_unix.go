//go:build unix

package store

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// sharedFolder is the same for every user, which TMPDIR is not.
func sharedFolder() string { return "/tmp" }

func replace(path string, fill func(*os.File) error) error {
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)),
		renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer pending.Cleanup() //nolint:errcheck // At worst a temporary file stays.
	if err := fill(pending.File); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}
