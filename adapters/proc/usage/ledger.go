package usage

// Usage is what processes used between two readings, and the memory that they
// held at the second. For one process it holds running totals.
type Usage struct {
	CPUNs, RSSBytes                   float64
	ReadBytes, WriteBytes, OtherBytes float64
}

// plus adds the totals of v, and leaves memory as it is.
func (u Usage) plus(v Usage) Usage {
	u.CPUNs += v.CPUNs
	u.ReadBytes += v.ReadBytes
	u.WriteBytes += v.WriteBytes
	u.OtherBytes += v.OtherBytes
	return u
}

// beyond is the part of each total that exceeds v's.
func (u Usage) beyond(v Usage) Usage {
	return Usage{
		CPUNs:      max(0, u.CPUNs-v.CPUNs),
		ReadBytes:  max(0, u.ReadBytes-v.ReadBytes),
		WriteBytes: max(0, u.WriteBytes-v.WriteBytes),
		OtherBytes: max(0, u.OtherBytes-v.OtherBytes),
	}
}

// account is one process at one reading.
type account struct {
	Usage
	// parent is the parent, on systems that add a child's totals to its parent's
	// when it ends. Elsewhere it is 0.
	parent int
}

// ledger turns the running totals of processes that come and go into usage, so
// that a child's work is counted once: not again when its parent inherits it.
type ledger struct {
	last map[int]account
	// late is what parents had not yet received at the last reading, because they
	// were read a moment before their child ended. It lapses after one more, as
	// a parent that never waits inherits nothing.
	late map[int]Usage
}

func (l *ledger) advance(now map[int]account) Usage {
	inherited := l.inheritedBy(now)
	late := map[int]Usage{}
	var used Usage
	for pid, process := range now {
		gain := process.beyond(l.last[pid].Usage).beyond(l.late[pid])
		if passedOn, ok := inherited[pid]; ok {
			gain, late[pid] = gain.beyond(passedOn), passedOn.beyond(gain)
		}
		used = used.plus(gain)
		used.RSSBytes += process.RSSBytes
	}
	l.last, l.late = now, late
	return used
}

// inheritedBy credits what was already counted for each ended process to its
// nearest ancestor that is still there.
func (l *ledger) inheritedBy(now map[int]account) map[int]Usage {
	inherited := map[int]Usage{}
	for pid, ended := range l.last {
		if _, alive := now[pid]; alive {
			continue
		}
		parent := ended.parent
		for range len(l.last) { // Reused ids could form a loop.
			if _, alive := now[parent]; alive || parent == 0 {
				break
			}
			parent = l.last[parent].parent
		}
		if parent != 0 {
			inherited[parent] = inherited[parent].plus(ended.Usage)
		}
	}
	return inherited
}
