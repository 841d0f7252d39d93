package revision

import (
	"encoding/binary"
	"slices"

	"golang.org/x/sys/unix"
)

// openedDuring gives those of the files that any process opens while work runs, be it
// a benchmark, a compiler or a program that either starts.
func openedDuring(files []string, work func()) (opened []string) {
	queue, _ := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK) // If it fails, so do the calls below.
	defer unix.Close(queue)
	watched := map[uint32]string{}
	for _, path := range files {
		if watch, err := unix.InotifyAddWatch(queue, path, unix.IN_OPEN|unix.IN_ONESHOT); err == nil {
			watched[uint32(watch)] = path
		}
	}
	work()
	// An event on a file has no name, and so a fixed size.
	event := make([]byte, unix.SizeofInotifyEvent)
	for {
		if n, _ := unix.Read(queue, event); n < len(event) {
			return slices.Compact(slices.Sorted(slices.Values(opened)))
		}
		if binary.NativeEndian.Uint32(event[4:])&unix.IN_OPEN != 0 {
			opened = append(opened, watched[binary.NativeEndian.Uint32(event)])
		}
	}
}
