package launcher

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"github.com/orchestrate/orchestrate/schema"
)

// weighScript has the command forked by a shell, which is smaller than almost any
// program. The shell then becomes this program, which still holds the kernel's
// record of its children and writes their peak to descriptor 3.
const (
	weighScript   = `(exec "$@" 3>&-); exec "$0" ` + weighArgument + ` $?`
	weighArgument = "--internal-weigh"
)

func init() {
	if len(os.Args) != 3 || os.Args[1] != weighArgument {
		return
	}
	var children syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children) == nil {
		fmt.Fprintln(os.NewFile(3, "peak"), os.Args[2], children.Maxrss)
	}
	os.Exit(0)
}

func weigh(path string, args []string, attr *os.ProcAttr, reply *Reply) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// os.Pipe would start Go's poller, whose wake-ups count as I/O.
	var ends [2]int
	if err := syscall.Pipe2(ends[:], syscall.O_CLOEXEC); err != nil {
		return err
	}
	reader, writer := os.NewFile(uintptr(ends[0]), "peak"), os.NewFile(uintptr(ends[1]), "peak")
	defer reader.Close()
	attr.Files = append(attr.Files, writer)
	_, err = run("/bin/sh", slices.Concat([]string{"sh", "-c", weighScript, self, path}, args), attr)
	if err = errors.Join(err, writer.Close()); err != nil {
		return err
	}
	var kibibytes float64
	if _, err := fmt.Fscan(reader, &reply.ExitCode, &kibibytes); err != nil {
		return fmt.Errorf("reading the command's peak memory: %w", err)
	}
	reply.record(schema.RSSBytes, kibibytes*1024, nil)
	return nil
}
