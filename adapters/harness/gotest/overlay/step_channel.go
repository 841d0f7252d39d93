package testing

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// stepChannel is the benchmark's end of the protocol's two pipes.
type stepChannel struct {
	requests *bufio.Reader
	replies  *os.File
	ended    bool
}

func stepConnect() stepChannel {
	c := stepChannel{requests: bufio.NewReader(stepOpen("ORCHESTRATE_REQUESTS", syscall.O_RDONLY))}
	c.replies = stepOpen("ORCHESTRATE_REPLIES", syscall.O_WRONLY)
	c.reply(`{"protocol":1,"harness_version":"go test","runtime_version":%s}`, stepQuote(strings.TrimPrefix(runtime.Version(), "go")))
	return c
}

// stepOpen keeps a pipe out of the network poller, whose wake-ups would count as I/O.
func stepOpen(variable string, mode int) *os.File {
	descriptor, err := syscall.Open(os.Getenv(variable), mode|syscall.O_CLOEXEC, 0)
	if err != nil {
		panic(fmt.Sprintf("opening %s: %v", variable, err))
	}
	return os.NewFile(uintptr(descriptor), variable)
}

// await answers requests until one needs the benchmark. It returns the size of that
// batch, or 0 once the requests have ended.
func (c *stepChannel) await() int {
	for {
		request, err := c.requests.ReadString('\n')
		if c.ended = err != nil; c.ended {
			return 0
		}
		verb, argument, _ := strings.Cut(strings.TrimSuffix(request, "\n"), " ")
		n, err := strconv.Atoi(argument)
		switch {
		case verb == "call":
			return 1
		case verb == "setup":
			c.reply("{}")
		case verb == "collect":
			runtime.GC()
			c.reply("{}")
		case StepProfiler != nil && (verb == "profile" || verb == "stacks"):
			c.replyProfile(verb, argument)
		case verb != "run" && verb != "empty":
			c.reply(`{"unsupported":true}`)
		case err != nil || n < 1:
			c.replyError("b.N cannot be " + argument)
		case verb == "run":
			return n
		default:
			c.reply(`{"ops":%d,"elapsed_ns":%d}`, n, stepEmptyLoop(n).Nanoseconds())
		}
	}
}

// stepEmptyLoop is what remains of a loop over b.N whose body was optimised away.
func stepEmptyLoop(n int) time.Duration {
	start := time.Now()
	for i := 0; i < n; i++ {
		continue
	}
	return time.Since(start)
}

// reply fails only if the orchestrator has gone, and then the requests end too.
func (c *stepChannel) reply(format string, args ...any) {
	_, _ = fmt.Fprintf(c.replies, format+"\n", args...)
}

func (c *stepChannel) replyError(message string) {
	c.reply(`{"error":%s}`, stepQuote(fmt.Sprintf("%.2000s", strings.Join(strings.Fields(message), " "))))
}

// stepQuote spares the import of encoding/json, whose own tests import this package.
func stepQuote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' {
			fmt.Fprintf(&quoted, `\u%04x`, r)
		} else {
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}
