package usage

import (
	"bytes"
	"errors"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
)

const (
	// maxProbes is the number of ids past which listing /proc is the cheaper way.
	maxProbes = 2000
	// listEvery bounds how long a descendant is missed where a sandbox makes up
	// the content of /proc/loadavg.
	listEvery = 5 * time.Second
)

// newcomers finds the processes that have started since it last looked. Linux
// gives out ids in order and shows the latest in /proc/loadavg, so one read
// usually proves that there are none.
type newcomers struct {
	loadavg *kernel.ProcFile
	// from and latest are the latest ids at the last two looks. An id is given
	// out a moment before its process can be seen, so each is tried twice.
	from, latest int
	listed       time.Time
}

func watchNewcomers() *newcomers { return &newcomers{loadavg: kernel.OpenProc("loadavg")} }

// parents maps each new process, and perhaps older ones, to its parent.
func (n *newcomers) parents() map[int]int {
	parents := map[int]int{}
	for _, pid := range n.candidates() {
		if stat, err := readStat(pid); err == nil {
			parents[pid] = stat.parent
		}
	}
	return parents
}

func (n *newcomers) candidates() []int {
	text, _ := n.loadavg.Read() // Without it, latest stays 0 and only listing finds anything.
	latest, _ := strconv.Atoi(string(bytes.TrimSpace(text[bytes.LastIndexByte(text, ' ')+1:])))
	from := n.from
	n.from, n.latest = n.latest, latest
	if latest < from || latest-from > maxProbes || time.Since(n.listed) > listEvery {
		n.from, n.listed = latest, time.Now()
		pids, _ := listIDs("/proc") // Reading the root fails too if /proc is missing.
		return pids
	}
	var pids []int
	for id := from + 1; id <= latest; id++ {
		// Signal 0 sends nothing. It fails this way for an ended process and for a thread.
		if !errors.Is(unix.Tgkill(id, id, 0), unix.ESRCH) {
			pids = append(pids, id)
		}
	}
	return pids
}

func (n *newcomers) close() { n.loadavg.Close() }

func readStat(pid int) (procStat, error) {
	return parseStat(kernel.ReadProc(strconv.Itoa(pid) + "/stat"))
}

// listIDs returns the numbers that name entries of dir.
func listIDs(dir string) ([]int, error) {
	entries, err := os.ReadDir(dir)
	var ids []int
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			ids = append(ids, id)
		}
	}
	return ids, err
}

func readEveryone() (map[int]account, error) {
	pids, err := listIDs("/proc")
	accounts := make(map[int]account, len(pids))
	for _, pid := range pids {
		if stat, err := readStat(pid); err == nil {
			accounts[pid] = account{parent: stat.parent, Usage: Usage{CPUNs: stat.ownNs + stat.childrenNs}}
		}
	}
	return accounts, err
}
