package child

import (
	"errors"
	"io"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// quietPipe reads and writes a pipe that never blocks, without telling Go's runtime.
// An ordinary system call wakes the runtime's monitor thread, which then polls beside
// the child for a while, after every request.
type quietPipe struct{ file *os.File }

func quiet(file *os.File) io.ReadWriter { return quietPipe{file} }

func (p quietPipe) Read(buffer []byte) (n int, err error) {
	raw, err := p.file.SyscallConn()
	if err != nil {
		return 0, err
	}
	var errno unix.Errno
	err = raw.Read(func(fd uintptr) bool {
		n, errno = transfer(unix.SYS_READ, fd, buffer)
		return errno != unix.EAGAIN
	})
	switch {
	case err != nil:
		return 0, err
	case errno != 0:
		return 0, errno
	case n == 0:
		return 0, io.EOF
	}
	return n, nil
}

// Write leaves to the file whatever does not fit the pipe at once.
func (p quietPipe) Write(data []byte) (n int, err error) {
	raw, err := p.file.SyscallConn()
	if err != nil {
		return 0, err
	}
	if err = raw.Control(func(fd uintptr) { n, _ = transfer(unix.SYS_WRITE, fd, data) }); n < len(data) {
		rest, restErr := p.file.Write(data[n:])
		n, err = n+rest, errors.Join(err, restErr)
	}
	return n, err
}

func transfer(call, fd uintptr, data []byte) (int, unix.Errno) {
	n, _, errno := unix.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}
