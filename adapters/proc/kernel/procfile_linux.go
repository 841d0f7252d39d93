package kernel

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// ProcFile is a file under /proc that is kept open. Reading it again costs one
// system call, and never gives the figures of a later process with the same id.
type ProcFile struct {
	fd     int
	path   string
	err    error
	buffer []byte
}

// OpenProc opens /proc/<name>. A failure is reported by every Read.
func OpenProc(name string) *ProcFile {
	path := "/proc/" + name
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	return &ProcFile{fd: fd, path: path, err: err, buffer: make([]byte, 512)}
}

// ReadProc reads /proc/<name> once.
func ReadProc(name string) ([]byte, error) {
	file := OpenProc(name)
	defer file.Close()
	return file.Read()
}

// Read returns the present content, which is valid until the next Read.
func (f *ProcFile) Read() ([]byte, error) {
	if f.err != nil {
		return nil, &os.PathError{Op: "open", Path: f.path, Err: f.err}
	}
	for {
		// This never waits, and a raw call leaves the runtime's monitor thread asleep.
		n, _, errno := unix.RawSyscall6(unix.SYS_PREAD64, uintptr(f.fd), uintptr(unsafe.Pointer(&f.buffer[0])), uintptr(len(f.buffer)), 0, 0, 0)
		if errno != 0 {
			return nil, &os.PathError{Op: "read", Path: f.path, Err: errno}
		}
		if int(n) < len(f.buffer) {
			return f.buffer[:n], nil
		}
		f.buffer = make([]byte, 4*n)
	}
}

// Close releases the file.
func (f *ProcFile) Close() {
	if f.err == nil {
		_ = unix.Close(f.fd) // Nothing was written.
		f.err = os.ErrClosed
	}
}

// IO is what has passed through the read and write calls of a process and of
// the children that it has waited for, whether or not it reached a disk.
type IO struct{ ReadBytes, WriteBytes, Reads, Writes float64 }

// ParseIO reads the content of /proc/<pid>/io.
func ParseIO(text []byte) (io IO, err error) {
	fields := [...]*float64{&io.ReadBytes, &io.WriteBytes, &io.Reads, &io.Writes}
	for i, key := range [...]string{"rchar:", "wchar:", "syscr:", "syscw:"} {
		if *fields[i], err = numberAfter(text, key); err != nil {
			return IO{}, err
		}
	}
	return io, nil
}

// ParsePeakRSS finds the peak resident bytes in the content of /proc/<pid>/status.
func ParsePeakRSS(text []byte) (float64, error) {
	kibibytes, err := numberAfter(text, "\nVmHWM:")
	return kibibytes * 1024, err
}

func numberAfter(text []byte, key string) (float64, error) {
	_, rest, _ := bytes.Cut(text, []byte(key))
	for word := range bytes.FieldsSeq(rest) {
		return strconv.ParseFloat(string(word), 64)
	}
	return 0, fmt.Errorf("the kernel gives no %q", key)
}
