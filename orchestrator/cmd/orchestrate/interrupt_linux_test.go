package main

import (
	"os"
	"strings"
	"testing"
)

func TestAnEarlyInterruptKeepsTheReportAndLeavesNoDetachedProcess(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	w.write("out.json", "an earlier report")
	w.write("daemon.sh", "setsid sh -c 'touch detached; exec sleep 150' </dev/null >/dev/null 2>&1 &\nexec sleep 150\n")
	run := w.start("exec", "sh daemon.sh", "--output", "out.json", "--timeout", "3m")
	w.await("the grandchild", func() bool { return w.has("detached") })
	w.must(run.Process.Signal(os.Interrupt))
	run.ends(130, "out.json still holds the earlier run")
	w.awaitNoProcess()
	if text := w.read("out.json"); !strings.HasPrefix(text, "an earlier") {
		t.Error("the report was replaced by", text)
	}
}
