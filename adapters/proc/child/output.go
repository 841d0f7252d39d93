package child

import (
	"fmt"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/secret"
)

// keptBytes is how much is kept from each end of a child's output.
const keptBytes = 4 << 10

// Output keeps the start and the end of what a child prints, in constant memory.
type Output struct {
	secret.Set
	// room leaves a margin past each cut, in which a secret that the cut would split is whole.
	room       int
	mutex      sync.Mutex
	head, tail []byte
	total      int64
}

// NewOutput returns an Output that hides secrets.
func NewOutput(runtime adapters.Runtime) *Output {
	secrets := secret.Of(runtime)
	return &Output{Set: secrets, room: keptBytes + secrets.Longest()}
}

// Write only copies, since it may run beside a batch.
func (o *Output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.total += int64(len(p))
	free := min(o.room-len(o.head), len(p))
	o.head = append(o.head, p[:free]...)
	o.tail = append(o.tail, p[max(free, len(p)-o.room):]...)
	o.tail = o.tail[max(0, len(o.tail)-o.room):]
	return len(p), nil
}

func (o *Output) String() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	text := string(o.head) + string(o.tail)
	omitted := o.total - 2*keptBytes
	if omitted <= 0 {
		return strings.TrimSpace(o.Hide(text))
	}
	return strings.TrimSpace(fmt.Sprintf("%s\n[%d bytes omitted]\n%s", o.Excerpt(text, 0, keptBytes), omitted, o.Excerpt(text, len(text)-keptBytes, len(text))))
}
