// Package limits reads what a container, or any control group, leaves us of the machine.
// It is not an API.
package limits

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"strings"
	"sync"
)

// Limits are the tightest on this process's control group and those above it. What has no limit is infinite.
type Limits struct {
	// Known is false where there are no control groups.
	Known             bool
	CPUs, MemoryBytes float64
}

// Own gives those of this process.
var Own = sync.OnceValue(func() Limits { return In(os.DirFS("/")) })

// Cores is how many threads can work at once. A quota is rounded up, as Java does it.
func Cores() int { return int(min(float64(runtime.NumCPU()), math.Ceil(Own().CPUs))) }

// In reads both versions of control groups from the root of a file system.
func In(root fs.FS) Limits {
	groups, err := fs.ReadFile(root, "proc/self/cgroup")
	limits := Limits{Known: err == nil, CPUs: math.Inf(1), MemoryBytes: math.Inf(1)}
	for line := range strings.Lines(string(groups)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		// A container may see its own group as the top, under a name that it is not told.
		for group = path.Join("/", group); ; group = path.Dir(group) {
			read := func(name string) string {
				text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", controllers, group, name))
				return strings.TrimSpace(string(text)) + " "
			}
			var runUs, periodUs, bytes float64
			if _, err := fmt.Sscan(read("cpu.max")+read("cpu.cfs_quota_us")+read("cpu.cfs_period_us"), &runUs, &periodUs); err == nil && runUs > 0 {
				limits.CPUs = min(limits.CPUs, runUs/periodUs)
			}
			if _, err := fmt.Sscan(read("memory.max")+read("memory.limit_in_bytes"), &bytes); err == nil {
				limits.MemoryBytes = min(limits.MemoryBytes, bytes)
			}
			if group == "/" {
				break
			}
		}
	}
	return limits
}
