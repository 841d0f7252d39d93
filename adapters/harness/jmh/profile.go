package jmh

import (
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/lang/java/jfr"
)

// stubName is that of a generated loop, and captures the method that it times.
var stubName = regexp.MustCompile(`^(.+)_[a-z]+_jmhStub$`)

// markLoop finds the timed loop. Whatever else it calls than the benchmark and
// a blackhole is a fixture of invocation level, or the clock around one.
func markLoop(caller, method jfr.Method) jfr.Role {
	timed := stubName.FindStringSubmatch(caller.Name)
	switch {
	case stubName.MatchString(method.Name):
		return jfr.Loop
	case timed != nil && method.In("org.openjdk.jmh.infra.Blackhole"):
		return jfr.Plumbing
	case timed != nil && method.Name != timed[1], method.In("orchestrate"), strings.HasSuffix(method.Class, "_jmhTest"):
		return jfr.Harness
	}
	return jfr.Code
}
