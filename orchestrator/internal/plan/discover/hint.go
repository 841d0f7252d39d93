package discover

import (
	"slices"
	"sync"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// hint tells adapters which names the filter cannot select.
type hint struct {
	filter suite.Filter
	// prefixes may come to stand before a name that has a namesake, and be what the filter looks for.
	prefixes []string

	mutex sync.Mutex
	// refused are suggested if the filter selects nothing.
	refused []string
}

func hintFor(plan *suite.Plan) *hint {
	h := &hint{filter: plan.Filter, prefixes: []string{""}}
	for _, entry := range plan.Cases {
		if prefix := qualified(entry.Benchmark, ""); h.filter.MaySelectLonger(prefix) {
			h.prefixes = append(h.prefixes, prefix)
		}
	}
	return h
}

func (h *hint) wanted(name string, open bool) bool {
	if slices.ContainsFunc(h.prefixes, func(prefix string) bool {
		return open && h.filter.MaySelectLonger(prefix+name) || h.filter.Selects(prefix+name, nil, "")
	}) {
		return true
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.refused = append(h.refused, name)
	return false
}
