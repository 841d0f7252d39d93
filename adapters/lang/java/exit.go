package java

import (
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
)

// writesAtExit matches the options for flight recordings, agents such as profilers, and dumps.
var writesAtExit = regexp.MustCompile(`FlightRecord|-javaagent|-agent(lib|path)|(At|On)Exit`)

// teardown lets shutdown hooks run where an option needs them. Other runs are
// spared the wait for an orderly exit.
func teardown(runtime adapters.Runtime) time.Duration {
	options := strings.Join(runtime.Args, " ")
	for _, name := range []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"} {
		options += " " + runtime.Env[name] + " " + os.Getenv(name)
	}
	if writesAtExit.MatchString(options) {
		return 30 * time.Second
	}
	return 0
}
