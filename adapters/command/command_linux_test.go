package command

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

const mebibyte = 1 << 20

func TestMemoryIsTheCommandsOwn(t *testing.T) {
	// Launched directly, every child of this process would show at least this much.
	ballast := slices.Repeat([]byte{1}, 100*mebibyte)
	defer runtime.KeepAlive(ballast)

	process := contender(Implementation{Run: "dd if=/dev/zero of=/dev/null bs=16M count=1"}).Start(t)
	rss := mustRun(t, process, 2).Readings[schema.RSSBytes]
	if peak := process.Close().PeakRSSBytes; rss < 15*mebibyte || rss > 24*mebibyte || peak == nil || *peak != rss {
		t.Errorf("a buffer of 16 MiB shows as %.1f MiB, with the peak %v", rss/mebibyte, peak)
	}

	process = contender(Implementation{Run: "true"}).Start(t)
	rss, known := mustRun(t, process, 100).Readings[schema.RSSBytes]
	exit := process.Close()
	t.Log(exit.Unmeasured)
	if known || exit.PeakRSSBytes != nil || !strings.Contains(exit.Unmeasured[schema.RSSBytes], "stayed under") {
		t.Errorf("true shows %.0f bytes, which are the launcher's", rss)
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
