package suite

import (
	"cmp"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/service"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

func isService(c Contender) bool { return c.Runtime.Via == service.Adapter }

// addTraffic gives the cases of one benchmark what their services are sent.
func (r *runtimeSet) addTraffic(cases []Case, item yamlfile.Node, keys *BenchmarkKeys) error {
	contenders := cases[0].Contenders
	if !slices.ContainsFunc(contenders, isService) {
		for _, key := range []string{"requests", "connections", "duration"} {
			if node := item.Get(key); node.Present() && r.find(key) == nil {
				return node.Errorf("%s is for services, and %s has none; remove it", key, keys.Name)
			}
		}
		return nil
	}
	if slices.ContainsFunc(contenders, func(c Contender) bool { return !isService(c) }) {
		return item.Errorf("%s has services beside other implementations, which cannot be compared; give each kind a benchmark of its own", keys.Name)
	}
	traffic := adapters.Traffic{Unchecked: !keys.Check}
	if err := cmp.Or(keys.Requests.Decode(&traffic.Requests), keys.Connections.Decode(&traffic.Connections), keys.Duration.Decode(&traffic.Duration)); err != nil {
		return err
	}
	for i := range cases {
		c := &cases[i]
		if err := service.Check(traffic, c.Params); err != nil {
			return item.Errorf("%s: %v", keys.Name, err)
		}
		if c.Traffic = traffic; c.Expect != nil {
			c.Expect = service.Expected(c.Expect.Text)
		}
	}
	return nil
}

// withRate lets --param give a rate to services whose suite leaves it to be chosen.
func withRate(axes [][]schema.Param, flags []ParamFlag, contenders []Contender) [][]schema.Param {
	at := slices.IndexFunc(flags, func(flag ParamFlag) bool { return flag.Name == service.RateParam })
	if at < 0 || !isService(contenders[0]) || slices.ContainsFunc(axes, func(axis []schema.Param) bool { return axis[0].Name == service.RateParam }) {
		return axes
	}
	return append(axes, flags[at].axis)
}
