package command

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const mebibyte = 1 << 20

func TestMemoryIsTheCommandsOwn(t *testing.T) {
	// Launched directly, every child of this process would show at least this much.
	ballast := slices.Repeat([]byte{1}, 100*mebibyte)
	defer runtime.KeepAlive(ballast)

	// The first two are smaller than the launcher.
	for _, size := range []float64{1, 6, 60} {
		process := contender(Implementation{Run: fmt.Sprintf("dd if=/dev/zero of=/dev/null bs=%vM count=1", size)}).Start(t)
		rss := mustRun(t, process, 2).Readings[schema.RSSBytes]
		if peak := process.Close().PeakRSSBytes; rss < size*mebibyte || rss > (size+4)*mebibyte || peak == nil || *peak != rss {
			t.Errorf("a buffer of %v MiB shows as %.1f MiB, with the peak %v", size, rss/mebibyte, peak)
		}
	}
}

func TestIOCoversDescendantsAndNoStep(t *testing.T) {
	const launches = 40
	bytesOf := func(count string) (read, written float64) {
		readings := mustRun(t, contender(Implementation{
			Shell: "sh", Prepare: "echo untimed", Run: "dd if=/dev/zero of=/dev/null bs=1000 count={a} status=none; true",
		}, "int:"+count).Start(t), launches).Readings
		if readings[schema.CPUNs] <= 0 {
			t.Errorf("no CPU time among %v", readings)
		}
		return readings[schema.ReadBytes] / launches, readings[schema.WriteBytes] / launches
	}
	// Loading a program reads a little, which the difference cancels.
	loaderRead, idleWritten := bytesOf("0")
	read, written := bytesOf("7")
	if idleWritten != 0 || written != 7000 || read-loaderRead != 7000 {
		t.Errorf("copying nothing read %v and wrote %v; 7000 bytes read %v and wrote %v", loaderRead, idleWritten, read, written)
	}
}

func TestWhatALaunchLeavesRunningIsSuspended(t *testing.T) {
	pidFile := filepath.Join(t.TempDir(), "pid")
	process := contender(Implementation{Shell: "sh", Run: "sleep 300 & echo $! >{a}"}, "string:"+pidFile).Start(t)
	mustRun(t, process, 1)
	pid, _ := os.ReadFile(pidFile)
	if err := process.Suspend(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		status, _ := os.ReadFile("/proc/" + strings.TrimSpace(string(pid)) + "/status")
		if strings.Contains(string(status), "(stopped)") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("it was never stopped:\n%s", status)
		}
	}
}
