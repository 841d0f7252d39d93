package cache

import (
	"crypto/sha256"
	"fmt"
	"os"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// readFile is a file as it was when a key covered it.
type readFile struct {
	path string
	info os.FileInfo
	sum  [sha256.Size]byte
}

// Unchanged names a file that no longer holds what the key covers. It is for code
// that is run where it lies, which a later process would read anew.
func (k *Key) Unchanged() error {
	for _, file := range k.read {
		if now, err := os.Stat(file.path); err == nil && now.Size() == file.info.Size() && now.ModTime().Equal(file.info.ModTime()) {
			continue
		}
		if sum, _, _ := walk.Sum(file.path); sum != file.sum {
			return fmt.Errorf("%s changed during the run", file.path)
		}
	}
	return nil
}
