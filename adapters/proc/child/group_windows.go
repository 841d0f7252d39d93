package child

import (
	"errors"
	"os"
	"os/exec"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

const maxMembers = 4096

var (
	ntdll          = windows.NewLazySystemDLL("ntdll.dll")
	suspendProcess = ntdll.NewProc("NtSuspendProcess")
	resumeProcess  = ntdll.NewProc("NtResumeProcess")
)

// Group is a set of processes, with their descendants, that are suspended and
// ended together and that never outlive the orchestrator. It is a job object,
// which Windows kills when our handle to it closes.
type Group struct {
	mutex sync.Mutex
	job   windows.Handle
	// suspended matters because Windows counts suspensions.
	suspended bool
}

// NewGroup starts an empty group.
func NewGroup() (*Group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	return &Group{job: job}, nil
}

// Start starts cmd as a member of the group. It begins suspended, so that it
// can start nothing before it has joined.
func (g *Group) Start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = Attributes(cmd.Args)
	cmd.SysProcAttr.CreationFlags = windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
	if err := cmd.Start(); err != nil {
		return err
	}
	err := withProcess(uint32(cmd.Process.Pid), func(process windows.Handle) error {
		if err := windows.AssignProcessToJobObject(g.job, process); err != nil {
			return err
		}
		return call(resumeProcess, process)
	})
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	return err
}

// Suspend freezes every member.
func (g *Group) Suspend() error { return g.setSuspended(true, suspendProcess) }

// Resume undoes Suspend.
func (g *Group) Resume() error { return g.setSuspended(false, resumeProcess) }

// Kill ends every member. The group cannot be used again.
func (g *Group) Kill() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.job != 0 {
		_ = windows.CloseHandle(g.job)
		g.job = 0
	}
}

// Close kills the group and releases it.
func (g *Group) Close() { g.Kill() }

func (g *Group) setSuspended(suspended bool, procedure *windows.LazyProc) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.job == 0 {
		return os.ErrProcessDone
	}
	if g.suspended == suspended {
		return nil
	}
	members := new(struct {
		assigned, listed uint32
		ids              [maxMembers]uintptr
	})
	err := windows.QueryInformationJobObject(g.job, windows.JobObjectBasicProcessIdList, uintptr(unsafe.Pointer(members)), uint32(unsafe.Sizeof(*members)), nil)
	if err != nil {
		return err
	}
	g.suspended = suspended
	for _, id := range members.ids[:members.listed] {
		// A member may end at any moment.
		_ = withProcess(uint32(id), func(process windows.Handle) error { return call(procedure, process) })
	}
	return nil
}

func withProcess(id uint32, use func(windows.Handle) error) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, id)
	if err != nil {
		return err
	}
	return errors.Join(use(process), windows.CloseHandle(process))
}

func call(procedure *windows.LazyProc, process windows.Handle) error {
	if status, _, _ := procedure.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}
