package suite

import (
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
)

const buildKey = "build"

// implementationOf reads the adapter's keys, and those that every adapter shares.
func (r *runtimeSet) implementationOf(runtime *Runtime, item yamlfile.Node) (c Contender, err error) {
	c = Contender{Runtime: runtime, Dir: item.Dir(), Pinned: item.Get("benchmark").Present(), class: classOf(item)}
	// A command runs its build itself, with the params filled in.
	if runtime.Via != command.Adapter {
		if err := item.Get(buildKey).Decode(&c.Build); err != nil {
			return c, err
		}
	}
	if source, err := item.Get("source").Text(); err == nil {
		c.Source = item.Resolve(source)
	}
	decode := func(item yamlfile.Node) (any, error) {
		implementation := runtime.Via.NewImplementation()
		return implementation, item.Decode(implementation, variantKey, buildKey)
	}
	if c.Build == "" && !r.borrowed {
		c.Implementation, err = decode(item)
		return c, err
	}
	c.Locate = func() (any, error) { return decode(item) }
	c.Implementation, err = decode(item.Unbuilt())
	return c, err
}
