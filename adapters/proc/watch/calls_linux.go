//go:build amd64 || arm64

package watch

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Files says that this system can watch them.
const Files = true

const startsProgram = "starts another program"

var systemFile = regexp.MustCompile(`^/(proc|sys)(/|$)`)

// call is the kernel's struct ptrace_syscall_info, at the entry to a system call.
type call struct {
	op     uint8
	arch   uint32
	_, _   uint64
	number uint64
	args   [6]uint64
}

// inCall notes what a thread is about to ask of the kernel.
func (t *tracer) inCall(thread int) {
	var c call
	_, _, errno := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(thread), unsafe.Sizeof(c), uintptr(unsafe.Pointer(&c)), 0, 0)
	switch {
	case errno == unix.ESRCH:
	case errno != 0 || c.arch != architecture:
		t.Unseen = "makes system calls that cannot be read here"
	case c.op == unix.PTRACE_SYSCALL_INFO_ENTRY:
		t.note(thread, modern(c))
	}
}

func (t *tracer) note(thread int, c call) {
	switch c.number {
	case unix.SYS_OPENAT:
		t.open(t.path(thread, c.args[0], c.args[1]), c.args[2])
	case unix.SYS_OPENAT2:
		t.open(t.path(thread, c.args[0], c.args[1]), t.word(c.args[2]))
	case unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_READLINKAT, unix.SYS_EXECVEAT,
		unix.SYS_LINKAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2:
		t.touch(t.path(thread, c.args[0], c.args[1]), Use{})
	case unix.SYS_EXECVE, unix.SYS_SYMLINKAT:
		t.touch(t.path(thread, workingFolder, c.args[0]), Use{})
	case unix.SYS_GETDENTS64:
		t.touch(folderOf(thread, c.args[0]), Use{Listed: true})
	case unix.SYS_CLONE:
		t.clone(c.args[0])
	case unix.SYS_CLONE3:
		t.clone(t.word(c.args[0]))
	case unix.SYS_CONNECT:
		t.reach(c.args[1])
	case unix.SYS_SENDTO:
		t.reach(c.args[4])
	case unix.SYS_SENDMSG, unix.SYS_SENDMMSG:
		t.reach(t.word(c.args[1]))
	case unix.SYS_IO_URING_SETUP:
		// Node.js has a ring of this size that only changes what it waits for.
		if filepath.Base(t.Args[0]) != "node" || c.args[0] != 256 {
			t.Unseen = "uses io_uring"
		}
	case unix.SYS_SETSID, unix.SYS_SETPGID:
		t.abandon("leaves its process group")
	}
}

func (t *tracer) open(path string, flags uint64) {
	if _, read := t.Paths[path]; !read && flags&(unix.O_TRUNC|unix.O_EXCL) != 0 {
		t.written[path] = true
	}
	t.touch(path, Use{Opens: 1})
}

func (t *tracer) touch(path string, use Use) {
	if before := t.Paths[path]; path != "" && !t.written[path] && !systemFile.MatchString(path) {
		t.Paths[path] = Use{before.Opens + use.Opens, before.Listed || use.Listed}
	}
}

func (t *tracer) clone(flags uint64) {
	if flags&unix.CLONE_THREAD == 0 {
		t.Unseen = startsProgram
	}
}

// reach looks at a socket's address. The C library asks the kernel and nscd about users and names.
func (t *tracer) reach(address uint64) {
	if family := uint16(t.word(address)); address != 0 && family != unix.AF_NETLINK && (family != unix.AF_UNIX || !strings.HasSuffix(t.text(address+2), "/nscd/socket")) {
		t.Unseen = "uses the network"
	}
}

// workingFolder is AT_FDCWD, as a register holds it.
const workingFolder = 1<<32 + unix.AT_FDCWD

// path is not cleaned, since ".." after a link leads elsewhere.
func (t *tracer) path(thread int, folder, address uint64) string {
	name := t.text(address)
	if name == "" || name[0] == '/' {
		return name
	}
	return folderOf(thread, folder) + "/" + name
}

func folderOf(thread int, descriptor uint64) string {
	link := fmt.Sprintf("/proc/%d/fd/%d", thread, int32(descriptor))
	if uint32(descriptor) == workingFolder {
		link = fmt.Sprintf("/proc/%d/cwd", thread)
	}
	folder, _ := os.Readlink(link) // If it fails, so does the call.
	return folder
}

// text and word give what can be read, as a bad address fails the call too.
func (t *tracer) text(address uint64) string {
	buffer := make([]byte, unix.PathMax)
	_, _ = t.memory.ReadAt(buffer, int64(address))
	text, _, _ := bytes.Cut(buffer, []byte{0})
	return string(text)
}

func (t *tracer) word(address uint64) uint64 {
	var buffer [8]byte
	_, _ = t.memory.ReadAt(buffer[:], int64(address))
	return binary.NativeEndian.Uint64(buffer[:])
}
