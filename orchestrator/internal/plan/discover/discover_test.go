package discover

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

type holding struct {
	Holds string `yaml:"holds"`
}

// harness finds places that hold the given names. "broken" does not build, and
// "uninstalled" lacks its packages.
func harness(name string, places map[string]string) *adapters.Adapter {
	return &adapters.Adapter{
		Name: name, Key: name, NewImplementation: func() any { return new(holding) },
		Find: func(context.Context, adapters.Runtime) (adapters.Toolchain, error) { return adapters.Toolchain{}, nil },
		Discover: func(context.Context, string) (found []adapters.Found, err error) {
			for _, place := range slices.Sorted(maps.Keys(places)) {
				found = append(found, adapters.Found{Name: place, Keys: map[string]any{"holds": places[place]}})
			}
			return found, nil
		},
		List: func(_ context.Context, job adapters.Job) (listed []adapters.Listed, err error) {
			switch holds := job.Implementation.(*holding).Holds; holds {
			case "broken":
				return nil, errors.New("syntax error")
			case "uninstalled":
				return nil, &adapters.MissingError{What: "its package", Remedy: "install it"}
			default:
				for name := range strings.FieldsSeq(holds) {
					if parent, _, open := strings.Cut(name, "/"); job.Wanted == nil || job.Wanted(parent, open) {
						listed = append(listed, adapters.Listed{Name: name})
					}
				}
				return listed, nil
			}
		},
	}
}

func listed(t *testing.T, target, filter string, catalog ...*adapters.Adapter) string {
	t.Helper()
	plan, err := Open(t.Context(), target, suite.Options{Adapters: catalog, Filter: filter})
	if err == nil {
		err = List(t.Context(), plan, nil)
	}
	if err != nil {
		return "error: " + err.Error()
	}
	var rows []string
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			rows = append(rows, strings.TrimSuffix(fmt.Sprint(c.Title(), ": ", contender.Err), ": <nil>"))
		}
	}
	for _, warning := range plan.Warnings {
		rows = append(rows, warning.Code)
	}
	return strings.Join(rows, ", ")
}

func TestListingNamesAndFilters(t *testing.T) {
	one := harness("one", map[string]string{"json": "Parse Sort/a Sort/Parse", "xml": "Parse Write"})
	for filter, want := range map[string]string{
		"":          "json.Parse, Sort/a, Sort/Parse, xml.Parse, Write",
		"Parse":     "json.Parse, Sort/Parse, xml.Parse",
		"^Parse$":   "json.Parse, xml.Parse",
		"^xml.Pars": "xml.Parse",
		"^Sort$":    "Sort/a, Sort/Parse",
		"json":      "json.Parse",
		"Wirte":     `error: no benchmark matches the filter "Wirte"; did you mean "Write"?`,
	} {
		if got := listed(t, t.TempDir(), filter, one); got != want {
			t.Errorf("%q: got %s, want %s", filter, got, want)
		}
	}
}

func TestOneHarnessDoesNotStopAnother(t *testing.T) {
	good, absent := harness("good", map[string]string{"a": "Parse"}), harness("absent", map[string]string{"b": "uninstalled"})
	broken, blind := harness("broken", map[string]string{"a": "broken"}), harness("blind", nil)
	blind.Discover = func(context.Context, string) ([]adapters.Found, error) { return nil, errors.New("unreadable") }
	for _, c := range []struct {
		catalog      []*adapters.Adapter
		filter, want string
	}{
		{[]*adapters.Adapter{good, absent, broken, blind}, "", "Parse, b: its package was not found; install it, a-2: syntax error, not-listed"},
		{[]*adapters.Adapter{good, broken}, "Parse", "Parse, not-listed"},
		{[]*adapters.Adapter{absent}, "", "error: its package was not found; install it"},
		{[]*adapters.Adapter{broken}, "Parse", "error: a on broken could not be listed: syntax error"},
		{[]*adapters.Adapter{blind}, "", "error: searching for blind benchmarks: unreadable"},
	} {
		if got := listed(t, t.TempDir(), c.filter, c.catalog...); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestASuitesNameSelectsAllThatItLists(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, suite.DefaultFile), []byte("version: 1\nbenchmarks: [{name: all, one: {holds: A B}}]"), 0o600); err != nil {
		t.Fatal(err)
	}
	one := harness("one", map[string]string{"found": "C"})
	got := []string{listed(t, dir, "all", one), listed(t, dir, "B", one), listed(t, dir+"/...", "", one)}
	if want := []string{"A, B", "B", "C"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
