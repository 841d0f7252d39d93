package dotnet_test

import (
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/crewtest"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet"
)

func TestThreads(t *testing.T) {
	crewed := func(runtime adaptertest.Contender) crewtest.Crewed {
		return func(function adapters.Function, params ...string) adaptertest.Contender {
			function.Source = path(testdata(t), "Crewed.cs")
			return on(runtime, &dotnet.Implementation{Function: function}, params...)
		}
	}
	for _, runtime := range []adaptertest.Contender{net10, net8, mono} {
		crewed(runtime).Calls(t)
	}
	crewed(net10).Fails(t)
	crewed(net10).Observes(t)
}
