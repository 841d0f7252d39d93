package watch

import "golang.org/x/sys/unix"

// Functions says that this system cannot watch them.
const Functions = false

const architecture, breakpoint = unix.AUDIT_ARCH_AARCH64, 0

func modern(c call) call { return c }
