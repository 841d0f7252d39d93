package toolchain

import (
	"os/exec"
	"runtime"
	"strings"
)

// JavaEnv lets Java open paths beyond ASCII. It cannot where no locale is set, as in most
// containers, or where any variable names one that is not installed, as ssh often leaves it.
func JavaEnv() []string {
	if runtime.GOOS != "linux" {
		return nil
	}
	query := exec.Command("locale", "charmap")
	var complaint strings.Builder
	query.Stderr = &complaint
	charmap, err := query.Output()
	if err != nil || complaint.Len() > 0 || strings.HasPrefix(string(charmap), "ANSI_X3.4") {
		return []string{"LC_ALL=C.UTF-8"}
	}
	return nil
}
