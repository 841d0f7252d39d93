package suite_test

import (
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

func TestAFilterKnowsWhatItCannotSelect(t *testing.T) {
	for _, c := range []struct {
		filter, name    string
		selects, longer bool
	}{
		{"Parse", "Sort", false, true},
		{"^Parse", "Sort", false, false},
		{"^Parse", "ParseAll", true, true},
		{"^Sort$", "Sort/random", true, false},
		{"^Sort$", "Sorted", false, false},
		{"^Sort/rand", "Sort", false, true},
		{"^Sort n=5", "Sort", false, true},
		{"^(Get|Sort)/x", "Sort", false, true},
		{"^(Get|Sort)/x", "Set", false, false},
		{"^Get|Sort", "Set", false, true},
		{"(?i)^sort.*x", "SORT", false, true},
		{"^[^/]*/small", "Größe", false, true},
	} {
		filter, err := suite.NewFilter(c.filter, "")
		if err != nil {
			t.Fatal(err)
		}
		if selects, longer := filter.Selects(c.name, nil, ""), filter.MaySelectLonger(c.name); selects != c.selects || longer != c.longer {
			t.Errorf("%s on %s: selects %v, may select longer %v", c.filter, c.name, selects, longer)
		}
	}
}
