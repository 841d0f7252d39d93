package usage

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
)

// vmThread matches the threads in which a virtual machine compiles and collects.
// They never run a benchmark's code, but do read their container's limits.
var vmThread = regexp.MustCompile(`^(C[12] Compiler|JVMCI|VM Thread|VM Periodic|GC Thread#|G1 |ZDirector|ZDriver|Shenandoah|V8Worker|\.NET (Tiered|BGC|Server GC))`)

// housekeeping follows the I/O of such threads in one process.
type housekeeping struct {
	pid int
	// dotnet is true once a thread of that runtime has been seen.
	dotnet bool
	// threads holds nil for those that are the program's own.
	threads map[int]*housekeeper
}

type housekeeper struct {
	io   *kernel.ProcFile
	last kernel.IO
}

// read returns their I/O since the last read.
func (h *housekeeping) read() (used Usage) {
	ids := threadIDs(h.pid)
	alive := make(map[int]*housekeeper, len(ids))
	for _, id := range ids {
		thread, seen := h.threads[id]
		if !seen {
			thread = h.open(id)
		}
		delete(h.threads, id)
		if alive[id] = thread; thread == nil {
			continue
		}
		text, _ := thread.io.Read() // Parsing fails too if the thread has ended.
		if now, err := kernel.ParseIO(text); err == nil {
			used.ReadBytes += now.ReadBytes - thread.last.ReadBytes
			used.WriteBytes += now.WriteBytes - thread.last.WriteBytes
			thread.last = now
		}
	}
	h.close()
	h.threads = alive
	return used
}

func (h *housekeeping) open(id int) *housekeeper {
	dir := fmt.Sprintf("%d/task/%d", h.pid, id)
	name, _ := kernel.ReadProc(dir + "/comm")
	h.dotnet = h.dotnet || bytes.HasPrefix(name, []byte(".NET "))
	if !vmThread.Match(name) {
		return nil
	}
	return &housekeeper{io: kernel.OpenProc(dir + "/io")}
}

func (h *housekeeping) close() {
	for _, thread := range h.threads {
		if thread != nil {
			thread.io.Close()
		}
	}
}
