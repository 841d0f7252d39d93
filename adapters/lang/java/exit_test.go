package java

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
)

func TestAFlightRecordingIsWritten(t *testing.T) {
	file := filepath.Join(t.TempDir(), "flight.jfr")
	recorded := contender(t, adapters.Function{Function: "twice"}, "int:21")
	recorded.Runtime.Args = []string{"-XX:StartFlightRecording=filename=" + file}
	process := recorded.Returns(t, "int:42")
	if err := process.Suspend(); err != nil {
		t.Fatal(err)
	}
	process.Close()
	if content, err := os.ReadFile(file); err != nil || len(content) < 4 || string(content[:4]) != "FLR\x00" {
		t.Errorf("the recording has %d bytes: %v", len(content), err)
	}
}
