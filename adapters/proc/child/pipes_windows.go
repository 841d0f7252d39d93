package child

import (
	"crypto/rand"
	"os"
	"sync"

	"golang.org/x/sys/windows"
)

const pipeBufferBytes = 64 << 10

// pipes are the two named pipes between the orchestrator and one child.
type pipes struct {
	requestsPath, repliesPath string
	requests                  *os.File
	replies                   *awaitedPipe
}

// awaitedPipe waits for the child before its first read, which would otherwise fail.
type awaitedPipe struct {
	*os.File
	connect sync.Once
}

func (p *awaitedPipe) Read(buffer []byte) (int, error) {
	// The only expected error says that the child was there first.
	p.connect.Do(func() { _ = windows.ConnectNamedPipe(windows.Handle(p.Fd()), nil) })
	return p.File.Read(buffer)
}

func newPipes() (*pipes, error) {
	prefix := `\\.\pipe\orchestrate-` + rand.Text()
	p := &pipes{requestsPath: prefix + "-requests", repliesPath: prefix + "-replies", replies: &awaitedPipe{}}
	var err error
	if p.requests, err = makePipe(p.requestsPath, windows.PIPE_ACCESS_OUTBOUND); err != nil {
		return nil, err
	}
	if p.replies.File, err = makePipe(p.repliesPath, windows.PIPE_ACCESS_INBOUND); err != nil {
		_ = p.requests.Close()
		return nil, err
	}
	return p, nil
}

func makePipe(path string, direction uint32) (*os.File, error) {
	handle, err := windows.CreateNamedPipe(windows.StringToUTF16Ptr(path), direction|windows.FILE_FLAG_FIRST_PIPE_INSTANCE,
		windows.PIPE_TYPE_BYTE|windows.PIPE_REJECT_REMOTE_CLIENTS, 1, pipeBufferBytes, pipeBufferBytes, 0, nil)
	if err != nil {
		return nil, &os.PathError{Op: "create pipe", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// connected has nothing to do: a named pipe vanishes with its handles.
func (p *pipes) connected() {}

// childEnded stands in for a child that never connected, so that a reader stops waiting.
func (p *pipes) childEnded() {
	if standIn, err := os.OpenFile(p.repliesPath, os.O_WRONLY, 0); err == nil {
		_ = standIn.Close()
	}
}

func (p *pipes) close() {
	_ = p.requests.Close()
	_ = p.replies.Close()
}
