package driver

import (
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

func params(pairs string) (list schema.Params) {
	for pair := range strings.FieldsSeq(pairs) {
		name, text, _ := strings.Cut(pair, "=")
		list = append(list, formats.Param(name, text))
	}
	return list
}

func TestChoose(t *testing.T) {
	all := []Case{
		{ID: "sieve5", Names: DottedNames("a.Sieve.Run"), Params: params("N=5")},
		{ID: "sieve7", Names: DottedNames("a.Sieve.Run"), Params: params("N=7")},
		{ID: "a-sort", Names: DottedNames("a.Sort.Run"), Params: params("size=1")},
		{ID: "b-sort", Names: DottedNames("b.Sort.Run")},
	}
	for _, c := range []struct {
		selection   Selection
		params      string
		want, error string
	}{
		{want: "sieve5>Sieve.Run N=5|sieve7>Sieve.Run N=7|a-sort>a.Sort.Run size=1|b-sort>b.Sort.Run "},
		{selection: Selection{Names: map[string]string{"Sieve.Run": "sieve"}}, params: "n=7", want: "sieve7>sieve n=7"},
		{selection: Selection{Benchmark: "Sieve.Run", Params: map[string]string{"N": "limit"}}, want: "sieve5> limit=5|sieve7> limit=7"},
		{selection: Selection{Benchmark: "a.Sort.Run", Params: map[string]string{"size": "n"}}, params: "n=1", want: "a-sort> n=1"},
		{selection: Selection{Benchmark: "sieve5"}, want: "sieve5> "},
		{selection: Selection{Benchmark: "{kind}-sort"}, params: "kind=b", want: "b-sort> kind=b"},
		{selection: Selection{Benchmark: "sieve5"}, params: "n=7", error: "no benchmark has n=7; there are a.Sieve.Run N=5"},
		{selection: Selection{Benchmark: "b.Sort.Run"}, params: "n=7", error: "no benchmark has n=7"},
		{selection: Selection{Benchmark: "Sort.Run"}, error: "could be any of a.Sort.Run size=1, b.Sort.Run"},
		{selection: Selection{Benchmark: "Seive.Run"}, error: "no benchmark Seive.Run; there are a.Sieve.Run N=5"},
		{selection: Selection{Names: map[string]string{"Seive.Run": "x"}}, error: "no benchmark Seive.Run"},
	} {
		choices, err := c.selection.choose(all, params(c.params))
		var got []string
		for _, choice := range choices {
			got = append(got, choice.benchmark.ID+">"+choice.name+" "+choice.params.String())
		}
		if strings.Join(got, "|") != c.want || err != nil && !strings.Contains(err.Error(), c.error) {
			t.Errorf("%+v with %q gave %q, %v; want %q, %s", c.selection, c.params, got, err, c.want, c.error)
		}
	}
}

func TestTwoBenchmarksNeverShareARow(t *testing.T) {
	selection := Selection{Names: map[string]string{"A": "x", "B": "x"}}
	_, err := selection.choose([]Case{{ID: "A", Names: []string{"A"}}, {ID: "B", Names: []string{"B"}}}, nil)
	if err == nil || !strings.Contains(err.Error(), "A and B would share one row") {
		t.Errorf("got %v", err)
	}
}
