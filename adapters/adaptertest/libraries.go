package adaptertest

import (
	"slices"
	"strings"
	"testing"
)

// Uses checks all the libraries of the build, each given as "name version", in order of name.
func (c Contender) Uses(t testing.TB, want ...string) {
	t.Helper()
	program, err := c.Build(t)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, library := range program.Libraries {
		got = append(got, strings.TrimSpace(library.Name+" "+library.Version))
	}
	slices.Sort(got)
	if got = slices.Compact(got); !slices.Equal(got, want) {
		t.Errorf("the libraries are %q, want %q", got, want)
	}
}
