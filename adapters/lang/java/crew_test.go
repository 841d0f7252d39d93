package java

import (
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/crewtest"
)

func TestThreads(t *testing.T) {
	crewed := crewtest.Crewed(func(function adapters.Function, params ...string) adaptertest.Contender {
		for _, name := range []*string{&function.Function, &function.Setup, &function.Reset} {
			if *name != "" {
				*name = strings.ToLower((*name)[:1]) + (*name)[1:]
			}
		}
		return from(t, "Crewed.java", function, params...)
	})
	crewed.Calls(t)
	crewed.Fails(t)
	crewed.Observes(t)
}
