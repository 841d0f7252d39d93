// Package box gives the processes of every contender the same CPUs and memory. It is not an API.
//
// CPUs are given by affinity, which every runtime heeds when it sizes its thread pools.
// Memory is limited by a cgroup where the user may make one. Whatever the system cannot
// enforce is told to the runtimes through their own settings.
package box

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// Box is what a process and its descendants may use. Its zero value is the whole machine.
type Box struct {
	// CPUs are numbered as by the system.
	CPUs        []int
	MemoryBytes int64
	// cgroups is the folder in which we may make them, if there is one.
	cgroups string
}

// New takes the first of our CPUs. A zero leaves that side of the box open.
func New(cpus int, memoryBytes int64) (Box, error) {
	b, ours := Box{MemoryBytes: memoryBytes}, OurCPUs()
	if cpus > len(ours) {
		return b, fmt.Errorf("%d CPUs are asked for, and this machine gives us %d; lower --cpus", cpus, len(ours))
	}
	if b.CPUs = ours[:cpus]; memoryBytes > 0 {
		b.cgroups = cgroupFolder()
	}
	return b, nil
}

// Pins says whether this system keeps a process to its box's CPUs.
const Pins = runtime.GOOS == "linux"

// LimitsMemory says whether the system enforces the box's memory.
func (b Box) LimitsMemory() bool { return b.cgroups != "" }

type key struct{}

// Around returns a context whose children are started in the box.
func (b Box) Around(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, b) }

// Of returns the box that is around a context.
func Of(ctx context.Context) Box {
	b, _ := ctx.Value(key{}).(Box)
	return b
}

// Start has start begin cmd in the box.
func (b Box) Start(cmd *exec.Cmd, start func(*exec.Cmd) error) error {
	cmd.Env = b.settings(cmd.Environ())
	return b.confine(cmd, start)
}

// settings adds to an environment. What the user has set for a runtime comes later, and so wins.
func (b Box) settings(environment []string) []string {
	// On one CPU .NET would rest ten times as long between its tiers, and pass for warm meanwhile.
	own := []string{"DOTNET_TC_DelaySingleProcMultiplier=1"}
	var java []string
	if count := len(b.CPUs); count > 0 && !Pins {
		own = append(own, fmt.Sprint("GOMAXPROCS=", count), fmt.Sprint("DOTNET_PROCESSOR_COUNT=", count), fmt.Sprint("PYTHON_CPU_COUNT=", count))
		java = append(java, fmt.Sprint("-XX:ActiveProcessorCount=", count))
	}
	if b.MemoryBytes > 0 {
		// Go alone does not read a cgroup's limit. Its own is soft, and leaves out the program's code.
		own = append(own, fmt.Sprint("GOMEMLIMIT=", b.MemoryBytes/10*9))
	}
	if b.MemoryBytes > 0 && !b.LimitsMemory() {
		// These are the shares that each runtime takes of a container.
		own = append(own, fmt.Sprintf("DOTNET_GCHeapHardLimit=%#x", b.MemoryBytes/4*3))
		java = append(java, fmt.Sprint("-XX:MaxRAM=", b.MemoryBytes))
		environment = withOptions(environment, "NODE_OPTIONS", fmt.Sprint("--max-old-space-size=", b.MemoryBytes/2>>20))
	}
	return append(own, withOptions(environment, "JAVA_TOOL_OPTIONS", java...)...)
}

func withOptions(environment []string, name string, options ...string) []string {
	if len(options) == 0 {
		return environment
	}
	for _, variable := range slices.Backward(environment) {
		if value, found := strings.CutPrefix(variable, name+"="); found {
			options = append(options, value)
			break
		}
	}
	return append(environment, name+"="+strings.Join(options, " "))
}
