package child

import (
	"bytes"
	"crypto/rand"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
)

// A descendant that starts a session of its own escapes its group, but still inherits
// the environment. The variable's name is unique, so that it survives a nested run.
var (
	marked atomic.Bool
	marker = sync.OnceValue(func() string {
		marked.Store(true)
		return "ORCHESTRATE_RUN_" + rand.Text() + "=1"
	})
)

// EndDetached kills what our children started and left behind. It looks once, when
// the program ends, and only where /proc shows environments. On Windows nothing leaves its job.
func EndDetached() {
	// One that is killed may have forked meanwhile.
	for pass, found := 0, marked.Load(); found && pass < 10; pass++ {
		found = false
		paths, _ := filepath.Glob("/proc/[0-9]*")
		for _, path := range paths {
			found = killIfMarked(path) || found
		}
	}
}

func killIfMarked(path string) bool {
	pid, _ := strconv.Atoi(filepath.Base(path))
	// Found first, it cannot be mistaken for a later process with the same id.
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	environment, _ := os.ReadFile(filepath.Join(path, "environ"))
	return bytes.Contains(environment, []byte(marker())) && process.Kill() == nil
}
