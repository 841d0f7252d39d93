package usage

import (
	"os"
	"runtime"

	"github.com/shirou/gopsutil/v3/cpu"
	"github.com/shirou/gopsutil/v3/host"
	"github.com/shirou/gopsutil/v3/mem"

	"github.com/orchestrate/orchestrate/adapters/proc/limits"
	"github.com/orchestrate/orchestrate/schema"
)

// Machine describes this machine, or the part of it that a container has. What cannot be read is left out.
func Machine() schema.Machine {
	machine := schema.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, Cores: limits.Cores()}
	machine.Hostname, _ = os.Hostname()
	machine.Kernel, _ = host.KernelVersion()
	if processors, err := cpu.Info(); err == nil && len(processors) > 0 {
		machine.CPU = processors[0].ModelName
	}
	if memory, err := mem.VirtualMemory(); err == nil {
		machine.MemoryBytes = uint64(min(float64(memory.Total), limits.Own().MemoryBytes))
	}
	return machine
}
