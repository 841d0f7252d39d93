//go:build !linux

package box

import (
	"os/exec"
	"runtime"
)

// OurCPUs are those that this program may run on.
func OurCPUs() []int {
	cpus := make([]int, runtime.NumCPU())
	for i := range cpus {
		cpus[i] = i
	}
	return cpus
}

func cgroupFolder() string { return "" }

func (Box) confine(cmd *exec.Cmd, start func(*exec.Cmd) error) error { return start(cmd) }

// Close has nothing to remove here.
func (Box) Close() {}
