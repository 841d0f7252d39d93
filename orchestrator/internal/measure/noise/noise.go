// Package noise looks at what makes timings on this machine vary, for doctor.
//
// It reads the usual suspects, such as other load and frequency scaling, and times a
// fixed loop to see how much its speed moves. Each finding comes with what to do about
// it. It changes nothing.
package noise

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/shirou/gopsutil/v3/load"

	"github.com/orchestrate/orchestrate/adapters/proc/limits"
)

const unknown = "unknown"

// Finding is the state of one source of noise. Advice is empty if all is well.
type Finding struct {
	Source, State, Advice string
}

// Inspect reports on each source. Only load is known on other systems than Linux.
func Inspect(ctx context.Context) []Finding {
	busy := Finding{Source: "load", State: unknown}
	// On Windows the library would sample from now on, and answer 0.
	if runtime.GOOS != "windows" {
		if average, err := load.AvgWithContext(ctx); err == nil {
			busy = judgeLoad(average.Load1, runtime.NumCPU())
		}
	}
	root := os.DirFS("/")
	return []Finding{busy, governor(root), turbo(root), quota(root, runtime.NumCPU()), battery(root)}
}

func judgeLoad(average float64, cores int) Finding {
	finding := Finding{Source: "load", State: fmt.Sprintf("%.2f on %d cores", average, cores)}
	if average > float64(cores)/2 {
		finding.Advice = "other programs are using the processors; close them or wait"
	}
	return finding
}

func governor(root fs.FS) Finding {
	governors := readAll(root, "sys/devices/system/cpu/cpufreq/policy*/scaling_governor")
	if len(governors) == 0 {
		return Finding{Source: "governor", State: unknown}
	}
	slices.Sort(governors)
	finding := Finding{Source: "governor", State: strings.Join(slices.Compact(governors), ", ")}
	if finding.State != "performance" {
		finding.Advice = "the clock speed follows demand; `sudo cpupower frequency-set --governor performance` holds it"
	}
	return finding
}

func turbo(root fs.FS) Finding {
	switches := []struct{ path, off string }{
		{"sys/devices/system/cpu/intel_pstate/no_turbo", "1"},
		{"sys/devices/system/cpu/cpufreq/boost", "0"},
	}
	for _, s := range switches {
		switch read(root, s.path) {
		case "":
		case s.off:
			return Finding{Source: "turbo", State: "off"}
		default:
			return Finding{"turbo", "on", fmt.Sprintf("the clock speed follows temperature; `echo %s | sudo tee /%s` turns that off", s.off, s.path)}
		}
	}
	return Finding{Source: "turbo", State: unknown}
}

func quota(root fs.FS, cores int) Finding {
	allowed := limits.In(root)
	least := allowed.CPUs
	switch {
	case !allowed.Known:
		return Finding{Source: "CPU quota", State: unknown}
	case math.IsInf(least, 1):
		return Finding{Source: "CPU quota", State: "none"}
	}
	finding := Finding{Source: "CPU quota", State: strconv.FormatFloat(least, 'g', 3, 64) + " cores"}
	if least < float64(cores) {
		finding.Advice = "a process that passes the quota is paused; give the container whole cores (--cpuset-cpus) instead"
	}
	return finding
}

func battery(root fs.FS) Finding {
	states := readAll(root, "sys/class/power_supply/BAT*/status")
	switch {
	case slices.Contains(states, "Discharging"):
		return Finding{"battery", "discharging", "power saving slows the processor; plug the machine in"}
	case len(states) > 0:
		return Finding{Source: "battery", State: "plugged in"}
	}
	if _, err := fs.Stat(root, "sys/class/power_supply"); err != nil {
		return Finding{Source: "battery", State: unknown}
	}
	return Finding{Source: "battery", State: "none"}
}

// read returns nothing for a file that this system does not have.
func read(root fs.FS, name string) string {
	text, _ := fs.ReadFile(root, name)
	return strings.TrimSpace(string(text))
}

func readAll(root fs.FS, pattern string) []string {
	names, _ := fs.Glob(root, pattern)
	for i, name := range names {
		names[i] = read(root, name)
	}
	return names
}
