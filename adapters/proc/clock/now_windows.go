package clock

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32       = windows.NewLazySystemDLL("kernel32.dll")
	counter        = kernel32.NewProc("QueryPerformanceCounter")
	ticksPerSecond = query(kernel32.NewProc("QueryPerformanceFrequency"))
)

// query cannot fail on any Windows since XP.
func query(procedure *windows.LazyProc) (answer int64) {
	_, _, _ = procedure.Call(uintptr(unsafe.Pointer(&answer)))
	return answer
}

// now converts whole seconds apart, since ticks times a billion overflows within an hour of booting.
func now() time.Duration {
	ticks := query(counter)
	return time.Duration(ticks/ticksPerSecond)*time.Second + time.Duration(ticks%ticksPerSecond*int64(time.Second)/ticksPerSecond)
}
