package watch

import "golang.org/x/sys/unix"

// Functions says that this system can watch them.
const Functions = true

const architecture, breakpoint = unix.AUDIT_ARCH_X86_64, 0xcc

// modern turns a call that only older processors have into its successor.
func modern(c call) call {
	switch c.number {
	case unix.SYS_OPEN:
		return call{number: unix.SYS_OPENAT, args: [6]uint64{workingFolder, c.args[0], c.args[1]}}
	case unix.SYS_STAT, unix.SYS_LSTAT, unix.SYS_ACCESS, unix.SYS_READLINK, unix.SYS_LINK, unix.SYS_SYMLINK, unix.SYS_RENAME:
		return call{number: unix.SYS_STATX, args: [6]uint64{workingFolder, c.args[0]}}
	case unix.SYS_GETDENTS:
		c.number = unix.SYS_GETDENTS64
	case unix.SYS_FORK, unix.SYS_VFORK:
		return call{number: unix.SYS_CLONE}
	}
	return c
}
