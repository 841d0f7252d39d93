package usage

import (
	"regexp"
	"strconv"

	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
)

// compilerName matches the threads in which HotSpot, Graal, OpenJ9 and .NET compile, as the kernel cuts their names.
var compilerName = regexp.MustCompile(`^(C[12] Compiler|JVMCI|JIT Compil|\.NET Tiered)`)

// compilers follows the compiler threads of processes that have no harness to speak for them.
type compilers struct {
	// ranNs keeps the threads that have ended too. It is negative for a thread that is no compiler.
	ranNs map[int]float64
	// seen has the threads that were looked at once. A new thread has its parent's name for a moment.
	seen map[int]bool
}

// read gives the CPU time so far of those in these processes and in earlier ones.
func (c *compilers) read(pids []int) (totalNs float64) {
	if c.ranNs == nil {
		c.ranNs, c.seen = map[int]float64{}, map[int]bool{}
	}
	for _, pid := range pids {
		for _, id := range threadIDs(pid) {
			c.readThread(strconv.Itoa(pid)+"/task/"+strconv.Itoa(id), id)
		}
	}
	for _, ranNs := range c.ranNs {
		totalNs += max(0, ranNs)
	}
	return totalNs
}

func (c *compilers) readThread(dir string, id int) {
	if c.ranNs[id] < 0 {
		return
	}
	if name, _ := kernel.ReadProc(dir + "/comm"); !compilerName.Match(name) {
		if c.seen[id] && c.ranNs[id] == 0 {
			c.ranNs[id] = -1
		}
		c.seen[id] = true
	} else if times, err := kernel.ReadProc(dir + "/schedstat"); err == nil {
		c.ranNs[id] = numbers(times, 1)[0]
	}
}
