// Package gobench reads what go test -bench prints, as text or as -json events. It is not an API.
//
//	BenchmarkSort/random/n=100-8   5000   2310 ns/op
//
// is a sample of 5000 operations of the benchmark Sort/random with the param n=100.
// The repeats of -count come from one process, so they are its samples; only
// another run of the test binary is another process.
//
// The benchmark's own prints may fall between a name and its numbers, and failures
// and crashes show only as messages. The scanner therefore follows the output line
// by line, and gathers what it learns of each name in a [Series].
package gobench

import (
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// Series is everything printed about one name under one configuration.
type Series struct {
	// Name is as printed, such as "BenchmarkSieve/n=5000-8".
	Name      string
	Status    schema.Status
	Reason    string
	Processes []schema.Process

	config map[string]string
	// timed is true once a line of numbers was seen, with ns/op or without.
	timed bool
	// launch is the scanner's when the last process began.
	launch int
}

// IsOf says whether the series has this name, with or without a suffix such as "-8".
func (s *Series) IsOf(name string) bool {
	return s.Name == name || procsPattern.ReplaceAllString(s.Name, "") == name
}

// Launch is what one run of a test binary printed.
type Launch struct {
	Series []*Series
	// Failed is true if it reported a benchmark as failed.
	Failed bool
	// Unfinished names a benchmark that began but gave no numbers, as after a crash.
	Unfinished string
}

// ReadLaunch is for a driver, which needs the names as go test spells them.
func ReadLaunch(stdout string) Launch {
	s := newScanner()
	for line := range strings.Lines(stdout) {
		s.line(line)
	}
	return Launch{Series: s.all, Failed: s.failed, Unfinished: s.pending}
}
