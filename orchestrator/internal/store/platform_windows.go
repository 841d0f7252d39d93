package store

import (
	"errors"
	"os"
	"path/filepath"
)

// sharedFolder is the same for every user, which TEMP is not.
func sharedFolder() string { return os.Getenv("ProgramData") }

// replace stands in for renameio, which does not support Windows.
func replace(path string, fill func(*os.File) error) error {
	pending, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return err
	}
	defer os.Remove(pending.Name())
	if err := errors.Join(fill(pending), pending.Sync(), pending.Close()); err != nil {
		return err
	}
	return os.Rename(pending.Name(), path)
}
