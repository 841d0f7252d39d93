package child

import (
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

// Attributes are what the system needs to hand a program these arguments unchanged.
//
// Windows passes one line, which each program splits itself. cmd does not know the
// \" that others do: it drops the outer quotes after /C and reads the rest as it is.
func Attributes(args []string) *syscall.SysProcAttr {
	last := len(args) - 1
	if last < 2 || ProgramName(args[0]) != "cmd" || !strings.EqualFold(args[last-1], "/C") {
		return new(syscall.SysProcAttr)
	}
	// cmd would take a slash in its own path for an option.
	before := append([]string{strings.ReplaceAll(args[0], "/", `\`)}, args[1:last]...)
	return &syscall.SysProcAttr{CmdLine: windows.ComposeCommandLine(before) + ` "` + args[last] + `"`}
}
