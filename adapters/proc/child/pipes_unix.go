//go:build unix

package child

import (
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// pipes are the two FIFOs between the orchestrator and one child.
type pipes struct {
	requestsPath, repliesPath string
	requests, replies         *os.File
	// placeholder keeps replies from ending before the child has opened it.
	placeholder *os.File
}

func newPipes() (p *pipes, err error) {
	dir, err := os.MkdirTemp("", "orchestrate-")
	if err != nil {
		return nil, err
	}
	p = &pipes{requestsPath: filepath.Join(dir, "requests"), repliesPath: filepath.Join(dir, "replies")}
	if p.requests, err = makeFIFO(p.requestsPath); err == nil {
		if p.placeholder, err = makeFIFO(p.repliesPath); err == nil {
			p.replies, err = os.Open(p.repliesPath)
		}
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// makeFIFO opens both ends, because opening one would wait for the child.
func makeFIFO(path string) (*os.File, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, &os.PathError{Op: "mkfifo", Path: path, Err: err}
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}

// connected drops the names once the child holds both pipes, so that nothing is
// left on disk if the orchestrator is killed.
func (p *pipes) connected() { _ = os.RemoveAll(filepath.Dir(p.requestsPath)) }

// childEnded lets a reader drain what the child wrote and then stop.
func (p *pipes) childEnded() {
	_ = p.placeholder.Close()
	_ = p.requests.Close()
	_ = p.replies.SetReadDeadline(time.Now().Add(outputGrace))
}

func (p *pipes) close() {
	p.childEnded()
	_ = p.replies.Close()
	p.connected()
}
