package usage

import (
	"unsafe"

	"github.com/shirou/gopsutil/v3/process"
	"golang.org/x/sys/windows"
)

var errOtherBytes error

// gopsutil leaves out the bytes that are neither read nor written.
var getProcessIoCounters = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetProcessIoCounters")

func readIO(pid int32) (Usage, error) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return Usage{}, err
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var io windows.IO_COUNTERS
	if ok, _, err := getProcessIoCounters.Call(uintptr(handle), uintptr(unsafe.Pointer(&io))); ok == 0 {
		return Usage{}, err
	}
	return Usage{ReadBytes: float64(io.ReadTransferCount), WriteBytes: float64(io.WriteTransferCount), OtherBytes: float64(io.OtherTransferCount)}, nil
}

func readEveryone() (map[int]account, error) {
	pids, err := process.Pids()
	accounts := map[int]account{}
	for _, pid := range pids {
		if times, err := (&process.Process{Pid: pid}).Times(); err == nil {
			accounts[int(pid)] = account{Usage: Usage{CPUNs: (times.User + times.System) * 1e9}}
		}
	}
	return accounts, err
}
