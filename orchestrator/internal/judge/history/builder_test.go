package history

import (
	"testing"
	"time"
)

func TestDatesInNames(t *testing.T) {
	const none = "0001-01-01 00:00:00"
	for name, want := range map[string]string{
		"jmh-2026-01-31.json":            "2026-01-31 00:00:00",
		"2026_01_31/result.json":         "2026-01-31 00:00:00",
		"bench.20260131-093000.txt":      "2026-01-31 09:30:00",
		"2026-01-31T09:30:00Z.json":      "2026-01-31 09:30:00",
		"2026-01-31-987654.json":         "2026-01-31 00:00:00",
		"since-2025-01-01/20260131.json": "2026-01-31 00:00:00",
		"build-20261399.json":            none,
		"run-1202601315.json":            none,
	} {
		if got := dateIn(name).Format(time.DateTime); got != want {
			t.Errorf("%s is of %s, want %s", name, got, want)
		}
	}
}
