package box

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// OurCPUs are those that this program may run on.
func OurCPUs() (cpus []int) {
	var set unix.CPUSet
	_ = unix.SchedGetaffinity(0, &set) // A thread may always ask about itself.
	for cpu := 0; len(cpus) < set.Count(); cpu++ {
		if set.IsSet(cpu) {
			cpus = append(cpus, cpu)
		}
	}
	return cpus
}

// confine has the child born in the box, since a runtime looks at its limits only once, as it starts.
func (b Box) confine(cmd *exec.Cmd, start func(*exec.Cmd) error) error {
	if b.LimitsMemory() {
		cgroup, err := b.newCgroup()
		if err != nil {
			return fmt.Errorf("making a cgroup for --memory: %w", err)
		}
		defer cgroup.Close()
		cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, new(syscall.SysProcAttr))
		cmd.SysProcAttr.UseCgroupFD, cmd.SysProcAttr.CgroupFD = true, int(cgroup.Fd())
	}
	if len(b.CPUs) == 0 {
		return start(cmd)
	}
	// A child inherits the affinity of the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var usual, narrow unix.CPUSet
	for _, cpu := range b.CPUs {
		narrow.Set(cpu)
	}
	_ = unix.SchedGetaffinity(0, &usual)
	if err := unix.SchedSetaffinity(0, &narrow); err != nil {
		return fmt.Errorf("keeping a process to the CPUs %v: %w", b.CPUs, err)
	}
	defer func() { _ = unix.SchedSetaffinity(0, &usual) }()
	return start(cmd)
}

func cgroupFolder() string {
	memberships, _ := os.ReadFile("/proc/self/cgroup")
	return delegatedFolder("/sys/fs/cgroup", string(memberships), os.Getuid())
}

// delegatedFolder finds a cgroup of version 2 that hands memory limits down and is the
// user's own. Ours has processes, so unless it is the root it can have no such children:
// systemd gives a user the one above. Root could write there too, but would leave its job's limits behind.
func delegatedFolder(mount, memberships string, uid int) string {
	for line := range strings.Lines(memberships) {
		own, unified := strings.CutPrefix(strings.TrimSpace(line), "0::")
		if !unified || uid == 0 && own != "/" {
			continue
		}
		folder := filepath.Join(mount, filepath.Dir(own))
		controllers, _ := os.ReadFile(filepath.Join(folder, "cgroup.subtree_control"))
		if slices.Contains(strings.Fields(string(controllers)), "memory") && unix.Access(filepath.Join(folder, "cgroup.procs"), unix.W_OK) == nil {
			return folder
		}
	}
	return ""
}

func cgroupPrefix() string { return fmt.Sprintf("orchestrate-%d-", os.Getpid()) }

func (b Box) newCgroup() (*os.File, error) {
	b.Close()
	folder, err := os.MkdirTemp(b.cgroups, cgroupPrefix())
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(folder, "memory.max"), []byte(strconv.FormatInt(b.MemoryBytes, 10)), 0o600); err != nil {
		return nil, err
	}
	_ = os.WriteFile(filepath.Join(folder, "memory.swap.max"), []byte("0"), 0o600) // A kernel without swap has no such file.
	return os.Open(folder)
}

// Close removes our cgroups whose processes have ended. The kernel refuses for the others.
func (b Box) Close() {
	if b.LimitsMemory() {
		folders, _ := filepath.Glob(filepath.Join(b.cgroups, cgroupPrefix()+"*"))
		for _, folder := range folders {
			_ = os.Remove(folder)
		}
	}
}
