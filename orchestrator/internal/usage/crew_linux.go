package usage

const (
	// batchesPerThreadScan trades the cost of listing threads against missing a new one.
	batchesPerThreadScan = 32
	unbrokenShare        = 0.98
)

// crew is the scheduler's view of the threads of one child.
type crew struct {
	pid     int
	threads map[int]*thread
	// worker is the thread that ran longest in the last batch, or nil.
	worker *thread
	// unread counts the batches since all threads were last read.
	batches, unread int
	cpuNs           float64
}

func newCrew(pid int) *crew { return &crew{pid: pid, threads: map[int]*thread{}} }

func (c *crew) beforeBatch() {
	if c.batches%batchesPerThreadScan == 0 {
		for _, id := range threadIDs(c.pid) {
			if c.threads[id] == nil {
				c.threads[id] = openThread(c.pid, id)
			}
		}
		c.readAll()
		c.advanceCPU()
	}
	c.batches++
	c.unread++
}

// afterBatch says for how much of it the process waited for a CPU and none of it ran.
func (c *crew) afterBatch(elapsedNs float64) (starvedNs float64, known bool) {
	var ranNs, waitedNs float64
	if c.worker != nil {
		ranNs, waitedNs, _ = c.worker.advance()
	}
	// Most batches are one thread running throughout, and the others need no look.
	if c.worker == nil || ranNs < unbrokenShare*elapsedNs {
		others := c.readAll()
		waitedNs += others.waitedNs
		if c.worker == nil || others.mostRanNs > ranNs {
			c.worker = others.busiest
		}
	}
	// Threads also wait for each other, which is the program's own doing. So only
	// time that the process did not fill can count.
	return min(waitedNs, max(0, elapsedNs-c.advanceCPU())), c.worker != nil
}

// advanceCPU returns how long all threads together ran since the last call.
func (c *crew) advanceCPU() float64 {
	now, err := cpuTimeNs(c.pid)
	if err != nil {
		return 0
	}
	before := c.cpuNs
	c.cpuNs = now
	return c.cpuNs - before
}

type crewReading struct {
	// waitedNs is one batch's share. All of it would let the many small waits of
	// earlier batches pass a sleep in this one off as starvation.
	waitedNs, mostRanNs float64
	busiest             *thread
}

// readAll gives what the threads did since they were last read, and forgets ended ones.
func (c *crew) readAll() (reading crewReading) {
	for id, t := range c.threads {
		ranNs, waitedNs, alive := t.advance()
		if !alive {
			t.close()
			delete(c.threads, id)
			if t == c.worker {
				c.worker = nil
			}
			continue
		}
		reading.waitedNs += waitedNs / float64(max(1, c.unread))
		if ranNs > reading.mostRanNs {
			reading.mostRanNs, reading.busiest = ranNs, t
		}
	}
	c.unread = 0
	return reading
}

func (c *crew) close() {
	for _, t := range c.threads {
		t.close()
	}
}
