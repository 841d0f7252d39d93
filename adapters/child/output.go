package child

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
)

// keptBytes is how much is kept from each end of a child's output.
const keptBytes = 4 << 10

// Output keeps the start and the end of what a child prints, in constant memory.
type Output struct {
	mutex      sync.Mutex
	head, tail []byte
	total      int64
	secrets    []string
}

// NewOutput returns an Output that hides the runtime's secrets.
func NewOutput(runtime adapters.Runtime) *Output {
	output := &Output{}
	for _, name := range runtime.Secrets {
		if value := os.Getenv(name); value != "" {
			output.secrets = append(output.secrets, value)
		}
	}
	return output
}

func (o *Output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.total += int64(len(p))
	room := min(keptBytes-len(o.head), len(p))
	o.head = append(o.head, p[:room]...)
	o.tail = append(o.tail, p[max(room, len(p)-keptBytes):]...)
	o.tail = o.tail[max(0, len(o.tail)-keptBytes):]
	return len(p), nil
}

func (o *Output) String() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	gap := ""
	if omitted := o.total - int64(len(o.head)+len(o.tail)); omitted > 0 {
		gap = fmt.Sprintf("\n[%d bytes omitted]\n", omitted)
	}
	return strings.TrimSpace(o.Hide(string(o.head) + gap + string(o.tail)))
}

// Hide returns text as valid UTF-8 without the runtime's secrets.
func (o *Output) Hide(text string) string {
	for _, secret := range o.secrets {
		text = strings.ReplaceAll(text, secret, "[secret]")
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
