package usage

import (
	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// maxWakeUpBytes allows for sixteen of the 8-byte reads or writes with which
// runtimes wake their own threads.
const maxWakeUpBytes = 128

// meminfoBytes is what .NET reads of /proc/meminfo at each collection. It does so
// in the benchmark's own thread, so only an exact match can be told apart.
const meminfoBytes = 1024

// traffic separates a benchmark's I/O from ours and from its virtual machine's.
type traffic struct {
	housekeeping housekeeping
	// pending is known not to be the benchmark's, but has yet to show in the
	// totals: the kernel counts a write only after it has woken the reader.
	pending Usage
}

// own returns the benchmark's share of the I/O that a batch used.
func (t *traffic) own(used Usage, batch adapters.Batch) Usage {
	foreign := t.pending.plus(Usage{ReadBytes: float64(batch.RequestBytes), WriteBytes: float64(batch.ReplyBytes)})
	if rest := used.beyond(foreign); rest.ReadBytes+rest.WriteBytes > 0 {
		foreign = foreign.plus(t.housekeeping.read())
	}
	t.pending = foreign.beyond(used)
	own := used.beyond(foreign)
	if t.housekeeping.dotnet && withoutWakeUps(own.ReadBytes-meminfoBytes*batch.Readings[schema.GCCount], batch.Ops) == 0 {
		own.ReadBytes = 0
	}
	own.ReadBytes, own.WriteBytes = withoutWakeUps(own.ReadBytes, batch.Ops), withoutWakeUps(own.WriteBytes, batch.Ops)
	return own
}

// withoutWakeUps never hides what a benchmark does in every call, which is at
// least one byte for each.
func withoutWakeUps(bytes float64, ops int64) float64 {
	if bytes >= 0 && bytes <= maxWakeUpBytes && bytes < float64(ops) {
		return 0
	}
	return bytes
}
