package eventpipe

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

var errNoPort = errors.New("the runtime has no diagnostics port to be profiled through; " +
	"see that DOTNET_EnableDiagnostics is not 0, and that TMPDIR is short and can be written to")

// port is where one process listens for diagnostics commands.
type port struct {
	pid     int
	tempDir string
}

func (p port) open(ctx context.Context) (io.ReadWriteCloser, error) {
	name := fmt.Sprint("dotnet-diagnostic-", p.pid)
	if runtime.GOOS == "windows" {
		return openPipe(`\\.\pipe\` + name)
	}
	socket := p.newest(name + "-*-socket")
	if socket == "" {
		return nil, errNoPort
	}
	stream, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoPort, err)
	}
	return stream, nil
}

// newest passes over the sockets that killed processes with the same id have left.
func (p port) newest(pattern string) (path string) {
	var latest time.Time
	names, _ := fs.Glob(os.DirFS(p.tempDir), pattern)
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(p.tempDir, name)); err == nil && info.ModTime().After(latest) {
			path, latest = filepath.Join(p.tempDir, name), info.ModTime()
		}
	}
	return path
}

// openPipe tries again, since the runtime opens a new instance only after serving the last.
func openPipe(path string) (io.ReadWriteCloser, error) {
	for attempt := 0; ; attempt++ {
		pipe, err := os.OpenFile(path, os.O_RDWR, 0)
		if err == nil {
			return pipe, nil
		}
		if attempt == 50 {
			return nil, fmt.Errorf("%w: %w", errNoPort, err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}
