package gobench

import (
	"maps"
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// maxConfigKeys is far above what any tool writes. Further "key: value" lines
// are taken for a benchmark's own prints.
const maxConfigKeys = 32

var (
	configLine = regexp.MustCompile(`^([a-z][^\sA-Z:]{0,63}):(?:[ \t]+(.{0,256}))?$`)
	logLine    = regexp.MustCompile(`^\s+\S+\.go:\d+: `)
	// An outcome may follow the name of the benchmark on its line.
	outcomeLine = regexp.MustCompile(`--- (FAIL|SKIP): (Benchmark\S*)`)
	// Prints with no line end may come before a name, which go test pads and ends with a tab.
	lateName = regexp.MustCompile(`Benchmark(?:[^\sa-z]\S*)? *\t`)
	// The go command and the runtime say so how a binary died. Some lines look like configuration.
	crashLine = regexp.MustCompile(`^(?:Benchmark.*?)?((?:panic: |signal: |fatal error: |runtime: (?:out of memory|goroutine stack exceeds)).*)`)
	lastLine  = regexp.MustCompile(`^(?:(?:PASS|FAIL)$|ok\s|FAIL\s+(\S+))`)
)

// scanner follows the output of one go test command, line by line.
type scanner struct {
	all    []*Series
	byKey  map[[2]string]*Series
	errors []string

	config map[string]string
	// configKey is empty until a series has shared the current config.
	configKey string
	launch    int
	// pending is a name whose numbers have not come yet, because the benchmark
	// printed something in between.
	pending string
	// verbose is true under -v, where prints come before the line of name and numbers.
	verbose bool
	// logged is the latest message from b.Log and the like, and unexplained the
	// series whose message may yet follow its outcome.
	logged      string
	unexplained *Series
	failed      bool
}

func newScanner() *scanner {
	return &scanner{byKey: map[[2]string]*Series{}, config: map[string]string{}}
}

func (s *scanner) line(text string) {
	text = s.fromName(strings.TrimRight(text, " \r\n"))
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return
	}
	if IsBenchmarkName(fields[0]) && strings.HasPrefix(text, fields[0]) {
		s.logged, s.unexplained = "", nil
		if s.numbers(fields[0], text[len(fields[0]):]) {
			return
		}
		// go test puts a tab after a name. Without one this is somebody's print.
		if strings.Contains(text, "\t") {
			s.pending = fields[0]
		}
		s.verbose = s.verbose || text == fields[0]
	} else if s.pending != "" && s.numbers(s.pending, text) {
		return
	}
	s.message(text)
}

// fromName drops what a benchmark printed before go test printed its name.
func (s *scanner) fromName(text string) string {
	if s.pending != "" || strings.Index(text, "Benchmark") <= 0 || logLine.MatchString(text) || lastLine.MatchString(text) {
		return text
	}
	if at := lateName.FindStringIndex(text); at != nil {
		return text[at[0]:]
	}
	return text
}

// message handles any line but one of numbers.
func (s *scanner) message(text string) {
	if match := outcomeLine.FindStringSubmatch(text); match != nil {
		s.outcome(match[2], match[1] == "FAIL")
	} else if logLine.MatchString(text) {
		s.logged = strings.TrimSpace(text)
		if s.unexplained != nil {
			s.unexplained.Reason, s.unexplained, s.logged = s.logged, nil, ""
		}
	} else if match := crashLine.FindStringSubmatch(text); match != nil {
		s.logged = match[1]
	} else if match := lastLine.FindStringSubmatch(text); match != nil {
		s.endLaunch(match[1])
	} else if match := configLine.FindStringSubmatch(text); match != nil && s.pending == "" {
		s.configure(match[1], strings.TrimSpace(match[2]))
	}
}

func (s *scanner) outcome(name string, failed bool) {
	found := s.series(name)
	found.Status, found.Reason = schema.StatusSkipped, "the benchmark skipped itself"
	if failed {
		found.Status, found.Reason, s.failed = schema.StatusFailed, "go test reported a failure", true
	}
	if s.unexplained = found; s.logged != "" {
		found.Reason, s.unexplained = s.logged, nil
	}
	s.pending, s.logged = "", ""
}

// endLaunch notes a crash, for which go test names only the package.
func (s *scanner) endLaunch(failedPackage string) {
	if s.pending != "" {
		s.outcome(s.pending, true)
	}
	if failedPackage != "" {
		if !s.failed {
			s.errors = append(s.errors, strings.TrimSuffix("go test failed in "+failedPackage+", so benchmarks may be missing: "+s.logged, ": "))
		}
		s.failed, s.logged = false, ""
	}
	s.launch, s.verbose = s.launch+1, false
}

func (s *scanner) configure(key, value string) {
	switch key {
	case "goos", "pkg", "runtime":
		s.launch++
	case "goarch", "cpu":
	default:
		if s.verbose {
			return
		}
	}
	if _, known := s.config[key]; s.config[key] == value || !known && len(s.config) >= maxConfigKeys {
		return
	}
	if s.configKey != "" {
		s.config, s.configKey = maps.Clone(s.config), ""
	}
	s.config[key] = value
}

func (s *scanner) series(name string) *Series {
	if s.configKey == "" {
		s.configKey = "\n" + formats.SortedParams(s.config).String()
	}
	key := [2]string{name, s.configKey}
	if s.byKey[key] == nil {
		s.byKey[key] = &Series{Name: name, config: s.config, Status: schema.StatusOK}
		s.all = append(s.all, s.byKey[key])
	}
	return s.byKey[key]
}

// numbers records text if it ends in a count followed by values with units.
func (s *scanner) numbers(name, text string) bool {
	sample, found := parseNumbers(text, name == s.pending)
	if !found {
		return false
	}
	s.pending = ""
	target := s.series(name)
	target.timed = true
	if sample.nsPerOp == nil {
		return true
	}
	if len(target.Processes) == 0 || target.launch != s.launch {
		target.Processes, target.launch = append(target.Processes, schema.Process{}), s.launch
	}
	samples := &target.Processes[len(target.Processes)-1].Samples
	sample.addTo(samples)
	return true
}
