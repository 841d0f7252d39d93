package suite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

const flagged = `version: 1
runtimes:
  small: {adapter: node, version: "20", args: [--a], env: {A: "1"}, secrets: [TOKEN]}
benchmarks:
  - name: f
    params: {n: [1, 2], text: abc, share: 0.5}
    expect: [10, 20]
    runtimes: [small]
    js: {source: f.js, function: f}
`

func TestARuntimeFlagBuildsOnTheSuites(t *testing.T) {
	write(t, flagged)
	plan := load(t, "", suite.Options{Runtimes: []string{"small,small@22", `small B=2 --b=x,y "--c=a b"`}})
	var got []string
	for _, contender := range plan.Cases[0].Contenders {
		got = append(got, fmt.Sprintf("%s %q %v", contender.Runtime.Version, contender.Runtime.Args, contender.Runtime.Env))
	}
	const want = `20 ["--a"] map[A:1]; 22 ["--a"] map[A:1]; 20 ["--a" "--b=x,y" "--c=a b"] map[A:1 B:2]`
	if got := strings.Join(got, "; "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAParamFlagKeepsTheSuitesTypes(t *testing.T) {
	write(t, flagged)
	plan := load(t, "", suite.Options{Params: []string{`text=12,a\,b`, "share=1", "n=1e3"}})
	var got []string
	for _, c := range plan.Cases {
		for _, param := range c.Params {
			got = append(got, fmt.Sprint(param.Value))
		}
	}
	if got, want := strings.Join(got, ""), "{int 1000}{string 12}{float 1}{int 1000}{string a,b}{float 1}"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyTheSuitesOwnParamsHaveItsResults(t *testing.T) {
	write(t, flagged)
	plan := load(t, "", suite.Options{Params: []string{"n=3,2"}})
	if other, own := plan.Cases[0].Expect, plan.Cases[1].Expect; other != nil || own == nil || own.Text != "20" {
		t.Errorf("n=3 expects %v, and n=2 %v", other, own)
	}
	if plan.Suite.Digest == load(t, "", suite.Options{}).Suite.Digest {
		t.Error("other params could be resumed as the same suite")
	}
}

func TestMistakesInFlags(t *testing.T) {
	write(t, flagged)
	for want, options := range map[string]suite.Options{
		`none of these benchmarks has the param "txet"; did you mean "text"?`: {Params: []string{"txet=a"}},
		`--param "n" needs a name and values`:                                 {Params: []string{"n"}},
		"--param n is given twice":                                            {Params: []string{"n=1", "n=2"}},
		"--param n has an empty value":                                        {Params: []string{"n=1,,2"}},
		"--param: n has a leading zero":                                       {Params: []string{"n=1,000"}},
		`unknown runtime "jdk21"; did you mean "java@21"?`:                    {Runtimes: []string{"jdk21"}},
		`unknown runtime "node 22"; did you mean "node@22"?`:                  {Runtimes: []string{"node 22"}},
		`unknown runtime "node@latest"; a version is numbers`:                 {Runtimes: []string{"node@latest"}},
		"--runtime sets the secret TOKEN":                                     {Runtimes: []string{"small TOKEN=x"}},
	} {
		options.Adapters = catalog.All
		if got := outline(suite.Load("", options)); !strings.HasPrefix(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
