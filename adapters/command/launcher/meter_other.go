//go:build !linux

package launcher

import (
	"errors"
	"os"

	"github.com/orchestrate/orchestrate/schema"
)

var errOnlyLinux = errors.New("a command's memory, I/O and hardware counters are read only on Linux")

type meter struct{}

func newMeter() *meter { return new(meter) }

func (*meter) alone() bool { return false }

func (*meter) begin() {}

func (*meter) end(_ *os.ProcessState, reply *Reply) {
	for _, metric := range []schema.Metric{schema.RSSBytes, schema.ReadBytes, schema.WriteBytes, schema.OtherBytes, schema.Cycles, schema.Instructions} {
		reply.record(metric, 0, errOnlyLinux)
	}
}

func weigh(string, []string, *os.ProcAttr, *Reply) error { return errOnlyLinux }
