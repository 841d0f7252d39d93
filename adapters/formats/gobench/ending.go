package gobench

import (
	"strings"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// ending follows whether go test finished the package that it last began. A log that
// was filtered down to its results never begins one.
type ending struct{ open bool }

func (e *ending) line(text string) {
	e.open = strings.HasPrefix(text, "pkg: ") || e.open && !lastLine.MatchString(strings.TrimSpace(text))
}

// noteOn tells a gate that benchmarks may be missing.
func (e ending) noteOn(file *formats.File) *formats.File {
	if e.open && len(file.Results) > 0 {
		last := &file.Results[len(file.Results)-1]
		last.Notes = append(last.Notes, schema.Warning{
			Code: "cut-short", Message: "the log ends without PASS or ok, so later benchmarks may be missing", Advice: "save all that go test prints",
		})
	}
	return file
}
