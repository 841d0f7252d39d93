package child

import (
	"fmt"
	"os"
	"slices"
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
	// pending may be the start of a secret, which the next write would complete.
	pending string
	total   int64
	secrets []string
}

// NewOutput returns an Output that hides the runtime's secrets.
func NewOutput(runtime adapters.Runtime) *Output {
	output := &Output{}
	for _, name := range runtime.Secrets {
		if value := os.Getenv(name); value != "" {
			output.secrets = append(output.secrets, value)
		}
	}
	// One secret may hold another.
	slices.SortFunc(output.secrets, func(a, b string) int { return len(b) - len(a) })
	return output
}

// Write hides secrets before it cuts, so that no part of one survives at a cut.
func (o *Output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if len(o.secrets) == 0 {
		o.keep(p)
		return len(p), nil
	}
	text := o.pending + string(p)
	settled := o.settledLength(text)
	o.keep([]byte(o.replaceSecrets(text[:settled])))
	o.pending = text[settled:]
	return len(p), nil
}

// settledLength is the length of text before any secret that may be unfinished.
func (o *Output) settledLength(text string) int {
	cut := max(0, len(text)-len(o.secrets[0])+1)
	for _, secret := range o.secrets {
		from := max(0, cut-len(secret)+1)
		if i := strings.Index(text[from:], secret); i >= 0 && from+i < cut {
			cut = from + i
		}
	}
	return cut
}

func (o *Output) keep(p []byte) {
	o.total += int64(len(p))
	room := min(keptBytes-len(o.head), len(p))
	o.head = append(o.head, p[:room]...)
	o.tail = append(o.tail, p[max(room, len(p)-keptBytes):]...)
	o.tail = o.tail[max(0, len(o.tail)-keptBytes):]
}

func (o *Output) String() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	gap := ""
	if omitted := o.total - int64(len(o.head)+len(o.tail)); omitted > 0 {
		gap = fmt.Sprintf("\n[%d bytes omitted]\n", omitted)
	}
	return strings.TrimSpace(o.Hide(string(o.head) + gap + string(o.tail) + o.pending))
}

// Hide returns text as valid UTF-8 without the runtime's secrets.
func (o *Output) Hide(text string) string {
	return strings.ToValidUTF8(o.replaceSecrets(text), "\uFFFD")
}

func (o *Output) replaceSecrets(text string) string {
	for _, secret := range o.secrets {
		text = strings.ReplaceAll(text, secret, "[secret]")
	}
	return text
}
