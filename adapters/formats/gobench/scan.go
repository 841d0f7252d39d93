package gobench

import (
	"maps"
	"regexp"
	"strconv"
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
	lastLine    = regexp.MustCompile(`^(?:(?:PASS|FAIL)$|ok\s|FAIL\s+(\S+))`)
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
	text = strings.TrimRight(text, " \r\n")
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

// message handles any line but one of numbers.
func (s *scanner) message(text string) {
	if match := outcomeLine.FindStringSubmatch(text); match != nil {
		s.outcome(match[2], match[1] == "FAIL")
	} else if logLine.MatchString(text) {
		s.logged = strings.TrimSpace(text)
		if s.unexplained != nil {
			s.unexplained.Reason, s.unexplained, s.logged = s.logged, nil, ""
		}
	} else if at := strings.Index(text, "panic: "); at == 0 || at > 0 && strings.HasPrefix(text, "Benchmark") {
		s.logged = text[at:]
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
	formats.AddBatch(samples, *sample.nsPerOp*sample.ops, sample.ops)
	if sample.bytesPerOp != nil {
		formats.AddReading(samples, schema.AllocBytes, *sample.bytesPerOp*sample.ops)
	}
	return true
}

type sample struct {
	ops                 float64
	nsPerOp, bytesPerOp *float64
}

// parseNumbers reads backwards, since a print without a line end may come first.
// Among prints, only go test's own tab after the count marks a line as numbers.
func parseNumbers(text string, amongPrints bool) (result sample, found bool) {
	fields := strings.Fields(text)
	for len(fields) >= 3 {
		value, err := strconv.ParseFloat(fields[len(fields)-2], 64)
		if err != nil {
			break
		}
		switch fields[len(fields)-1] {
		case "ns/op":
			result.nsPerOp = &value
		case "sec/op":
			result.nsPerOp = new(value * 1e9)
		case "B/op":
			result.bytesPerOp = &value
		}
		fields, found = fields[:len(fields)-2], true
	}
	if !found {
		return result, false
	}
	last := fields[len(fields)-1]
	count := last[len(strings.TrimRight(last, "0123456789")):]
	result.ops, _ = strconv.ParseFloat(count, 64)
	isBare := !amongPrints && len(fields) == 1 && count == last
	return result, result.ops > 0 && (isBare || strings.Contains(text, count+"\t"))
}
