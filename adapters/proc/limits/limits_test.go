package limits

import (
	"math"
	"testing"
	"testing/fstest"
)

// The files are as in the kernel's documents on cgroup v1 and v2.
func TestTheTightestLimitsCount(t *testing.T) {
	none := math.Inf(1)
	for name, c := range map[string]struct {
		groups string
		files  map[string]string
		want   Limits
	}{
		"no limits": {"0::/", map[string]string{"cpu.max": "max 100000", "memory.max": "max"}, Limits{true, none, none}},
		"nested": {"0::/a/b", map[string]string{
			"a/b/cpu.max": "300000 100000", "a/cpu.max": "150000 100000", "a/b/memory.max": "4096", "a/memory.max": "max",
		}, Limits{true, 1.5, 4096}},
		"version 1, in a container": {"4:memory:/docker/f00\n2:cpu,cpuacct:/docker/f00", map[string]string{
			"cpu,cpuacct/cpu.cfs_quota_us": "50000", "cpu,cpuacct/cpu.cfs_period_us": "100000", "memory/memory.limit_in_bytes": "8192",
		}, Limits{true, 0.5, 8192}},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.groups + "\n")}}
		for file, text := range c.files {
			root["sys/fs/cgroup/"+file] = &fstest.MapFile{Data: []byte(text + "\n")}
		}
		if got := In(root); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
