//go:build unix

package child

import "syscall"

// Attributes are what the system needs to hand a program these arguments unchanged.
func Attributes([]string) *syscall.SysProcAttr { return new(syscall.SysProcAttr) }
