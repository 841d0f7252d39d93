package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// completeMarker is written last. A conda environment cannot be moved into
// place, so this is what tells a whole one from an interrupted one.
const completeMarker = ".complete"

// CacheDir is the per-user folder for toolchains and builds, which may not exist
// yet. ORCHESTRATE_CACHE overrides it.
func CacheDir() (string, error) {
	if dir := os.Getenv("ORCHESTRATE_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the cache (%w); set ORCHESTRATE_CACHE to one", err)
	}
	return filepath.Join(dir, "orchestrate"), nil
}

func installDir() (string, error) {
	cache, err := CacheDir()
	return filepath.Join(cache, "toolchains"), err
}

// cachedFolders lists the complete installations of a kind.
func (k *Kind) cachedFolders() []string {
	dir, err := installDir()
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	var folders []string
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if strings.HasPrefix(entry.Name(), k.condaPackage+"-") && isComplete(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

func isComplete(folder string) bool { return walk.Exists(filepath.Join(folder, completeMarker)) }
