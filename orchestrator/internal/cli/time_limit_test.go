package cli

import (
	"io"
	"os"
	"strings"
	"testing"
)

func TestATimeLimitThatLeavesNoAnswer(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.js", []byte("export function a() { return 1 }"), 0o600); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]int{
		"exec true":   exitError,
		"http server": exitError,
		"exec true true --max-slowdown 5% --strict":                        exitThreshold,
		"run a.js --against HEAD --max-slowdown 5%":                        exitUnsure,
		"run a.js --against HEAD --max-slowdown 5% --inconclusive-exit 77": 77,
		"bisect HEAD~1 HEAD a.js":                                          exitUnsure,
	} {
		var stderr strings.Builder
		code := execute(t.Context(), newApp(io.Discard, &stderr), strings.Fields("orchestrate "+line+" --no-lock --time-limit 1ns"))
		if code != want || !strings.Contains(stderr.String(), "the time limit of 1ns was reached") {
			t.Errorf("%s exits with %d, not %d: %s", line, code, want, &stderr)
		}
	}
}

// On a busy machine the limit may come while building, which must end alike.
func TestARunThatMeasuresNothingInItsTimeIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	var stderr strings.Builder
	code := execute(t.Context(), newApp(io.Discard, &stderr), []string{"orchestrate", "exec", "sleep 60", "--no-lock", "--time-limit", "1s"})
	if code != exitError || !strings.Contains(stderr.String(), "raise --time-limit") {
		t.Errorf("it exits with %d: %s", code, &stderr)
	}
}
