package python

import (
	"path/filepath"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
)

// From its second call on, meet ends only once three threads are in it.
const meeting = `import threading
setups, calls, three = [], [], threading.Barrier(3, timeout=20)

def setup():
    setups.append(1)
    return []

def meet(state):
    calls.append(1)
    if len(calls) > 1:
        three.wait()
    return len(setups)
`

func TestThreadsCallAtOnce(t *testing.T) {
	source := adapters.Path(filepath.Join(adaptertest.Tree(t, map[string]string{"crew.py": meeting}), "crew.py"))
	contender := adaptertest.Contender{Adapter: Adapter, Implementation: &Implementation{adapters.Function{Source: source, Function: "meet", Setup: "setup"}}}
	for shared, setups := range map[bool]string{false: "3", true: "1"} {
		p := profiletest.Start(t, profiletest.Build(t, contender, adapters.Threads{Count: 3, SharedState: shared}))
		if batch, err := p.Run(t.Context(), adapters.Request{Ops: 1}); err != nil || batch.Ops != 3 || p.Info().Value.Text != setups {
			t.Errorf("shared %v: %d calls after %s set-ups (%v), want 3 after %s", shared, batch.Ops, p.Info().Value.Text, err, setups)
		}
	}
}
