package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	clearLine = "\r\x1b[K"
	logEvery  = 10 * time.Second
)

// progress keeps one line up to date on a terminal, and prints plain lines elsewhere.
type progress struct {
	mutex sync.Mutex
	out   io.Writer
	// width is 0 when out is not a terminal.
	width            int
	step             string
	expected, logged time.Time
	ended            chan struct{}
	end              func()
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: out, ended: make(chan struct{})}
	p.end = sync.OnceFunc(func() {
		close(p.ended)
		p.Step("", 0)
	})
	if terminal, ok := terminalOf(out); ok && os.Getenv("TERM") != "dumb" {
		p.width, _, _ = term.GetSize(terminal)
	}
	if p.width = max(0, p.width); p.width > 0 {
		go p.countDown()
	}
	return p
}

// countDown wakes only once a second, since it shares the machine with the benchmarks.
func (p *progress) countDown() {
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-p.ended:
			return
		case <-ticks:
			p.mutex.Lock()
			if p.step != "" {
				p.redraw()
			}
			p.mutex.Unlock()
		}
	}
}

func (p *progress) Note(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.width > 0 {
		fmt.Fprint(p.out, clearLine)
		defer p.redraw()
	}
	fmt.Fprintln(p.out, withoutControls(text))
}

func (p *progress) Step(text string, remaining time.Duration) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	// A log gets a line for each step, and again now and then while a step goes on.
	due := text != p.step || time.Since(p.logged) >= logEvery
	p.step, p.expected = text, time.Time{}
	if remaining > 0 {
		p.expected = time.Now().Add(remaining)
	}
	switch {
	case p.width > 0:
		p.redraw()
	case due && text != "":
		p.logged = time.Now()
		fmt.Fprintln(p.out, p.line())
	}
}

func (p *progress) redraw() { fmt.Fprintf(p.out, "%s%.*s", clearLine, p.width-1, p.line()) }

func (p *progress) line() string {
	if p.expected.IsZero() {
		return withoutControls(p.step)
	}
	if time.Since(p.expected) > time.Second {
		return withoutControls(p.step) + ", taking longer than expected"
	}
	return fmt.Sprintf("%s, about %v left", withoutControls(p.step), max(time.Second, time.Until(p.expected).Round(time.Second)))
}
