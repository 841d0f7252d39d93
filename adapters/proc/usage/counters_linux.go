package usage

import (
	"errors"
	"slices"

	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
)

// events is replaced in tests, as many machines have no hardware counters.
var events = kernel.Hardware

// count starts counters on every thread of the tree. A thread that is born
// meanwhile may or may not inherit them, so it then begins again.
func (t *Tree) count() (counters, error) {
	for range 10 {
		threads := t.threads()
		opened, err := kernel.CountThreads(events, threads)
		if err != nil {
			return nil, err
		}
		if slices.Equal(threads, t.threads()) {
			return opened, nil
		}
		opened.Close()
	}
	return nil, errors.New("threads came and went too quickly to attach hardware counters to all")
}

func (t *Tree) threads() []int {
	var all []int
	for pid := range t.members {
		all = append(all, threadIDs(pid)...)
	}
	slices.Sort(all)
	return all
}
