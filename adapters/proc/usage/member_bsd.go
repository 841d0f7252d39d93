//go:build !linux && !windows

package usage

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
)

var errOtherBytes = kernel.ErrNoOtherBytes

func readIO(int32) (Usage, error) {
	return Usage{}, errors.New("bytes read and written are counted only on Linux and Windows")
}

// readEveryone starts ps once, where gopsutil would start it for each process.
func readEveryone() (map[int]account, error) {
	table, err := exec.CommandContext(context.Background(), "ps", "-ax", "-o", "pid=", "-o", "time=").Output()
	accounts := map[int]account{}
	for line := range strings.Lines(string(table)) {
		var pid int
		var minutes, seconds float64
		if _, err := fmt.Sscanf(line, "%d %f:%f", &pid, &minutes, &seconds); err == nil {
			accounts[pid] = account{Usage: Usage{CPUNs: (minutes*60 + seconds) * 1e9}}
		}
	}
	return accounts, err
}
