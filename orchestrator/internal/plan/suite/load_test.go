package suite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// write puts a suite and some empty files into a new current folder.
func write(t *testing.T, text string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{suite.DefaultFile: text, "f": "", "f.go": "", "f.js": ""} {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// functionOf returns the keys that every plain-function implementation embeds.
func functionOf(contender suite.Contender) adapters.Function {
	text := func(key string) string {
		value := reflect.ValueOf(contender.Implementation).Elem().FieldByName(key)
		if value.Kind() == reflect.Struct {
			value = value.FieldByName(key)
		}
		return value.String()
	}
	return adapters.Function{Source: adapters.Path(text("Source")), Function: text("Function"), Setup: text("Setup"), Reset: text("Reset")}
}

func TestVersion1(t *testing.T) {
	plan := load(t, "testdata/version1", suite.Options{})
	var cases []string
	for _, c := range plan.Cases {
		line := fmt.Sprintf("%s [%s] %v %v %v:", c.Title(), c.Group, c.Expect, c.Check, c.Tolerance)
		for _, contender := range c.Contenders {
			line += " " + contender.Runtime.Name + "=" + functionOf(contender).Function
		}
		cases = append(cases, line)
	}
	var runtimes []adapters.Runtime
	for _, runtime := range plan.Runtimes {
		runtimes = append(runtimes, runtime.Runtime)
	}
	fixtures, err := plan.VerifyFixtures()
	if err != nil {
		t.Fatal(err)
	}
	s := plan.Settings
	got := []any{cases, runtimes, plan.Baseline, s.Preset, s.Samples, s.Budget, s.Outliers, fixtures[0].Path, fixtures[0].Bytes, functionOf(plan.Cases[1].Contenders[0])}
	want := []any{
		[]string{
			"sieve n=5000 [loops] &{int 669} true 1e-09: go=Sieve java=Sieve.run java-zgc=Sieve.run dotnet=Sieve.Run node=sieve",
			"sweep n=1 mode=a [] <nil> true 1e-06: java=Sieve.sweep java-zgc=Sieve.other",
			"sweep n=1 mode=b [] &{float 0.5} true 1e-06: java=Sieve.sweep java-zgc=Sieve.other",
			"sweep n=2 mode=a [] &{string text} true 1e-06: java=Sieve.sweep java-zgc=Sieve.other",
			"sweep n=2 mode=b [] <nil> true 1e-06: java=Sieve.sweep java-zgc=Sieve.other",
			"unchecked [] <nil> false 1e-09: node=random",
		},
		[]adapters.Runtime{
			{Name: "go", Adapter: "go"},
			{Name: "java", Adapter: "java", Version: "17"},
			{Name: "java-zgc", Adapter: "java", Args: []string{"-XX:+UseZGC"}},
			{Name: "dotnet", Adapter: "dotnet", Env: map[string]string{"DOTNET_TieredPGO": "0"}, Secrets: []string{"TOKEN"}},
			{Name: "node", Adapter: "node", Path: filepath.Join(plan.Dir, "bin", "node")},
		},
		"java", "fast", 20, 2 * time.Second, schema.OutliersMAD, "input.txt", int64(3),
		adapters.Function{Source: adapters.Path(filepath.Join(plan.Dir, "Sieve.java")), Function: "Sieve.sweep", Setup: "Sieve.make", Reset: "Sieve.clear"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOptions(t *testing.T) {
	write(t, `
version: 1
baseline: node
benchmarks:
  - {name: sort, group: lists, params: {n: [1, 10]}, go: {source: f.go, function: F}, js: {source: f.js, function: f}}
  - {name: sorted, go: {source: f.go, function: F}}
  - {name: shell, command: {run: "true"}}
`)
	for _, test := range []struct {
		options suite.Options
		// A star marks a runtime that must be installed.
		want string
	}{
		{suite.Options{}, "go node command / node / sort n=1, sort n=10, sorted, shell"},
		{suite.Options{Runtimes: []string{"deno", "go"}}, "go* deno* / go / sort n=1, sort n=10, sorted"},
		{suite.Options{Runtimes: []string{"bun,node"}}, "node* bun* / node / sort n=1, sort n=10"},
		{suite.Options{Filter: "^sort$", Baseline: "go"}, "go* node / go / sort n=1, sort n=10"},
		{suite.Options{Filter: "n=10"}, "go node / node / sort n=10"},
		{suite.Options{Filter: "lists"}, "go node / node / sort n=1, sort n=10"},
		{suite.Options{Filter: "l"}, "command / command / shell"},
		{suite.Options{Filter: "sortd"}, `no benchmark matches the filter "sortd"; did you mean "sort"?`},
		{suite.Options{Filter: "("}, "--filter needs a regular expression"},
		{suite.Options{Runtimes: []string{"js"}}, `unknown runtime "js"; did you mean "node"?`},
		{suite.Options{Runtimes: []string{"java"}}, "none of these benchmarks runs on java, which needs a java key"},
		{suite.Options{Runtimes: []string{"go"}, Baseline: "node"}, `the baseline "node" is not among the runtimes to measure`},
		{suite.Options{Preset: "fats"}, `unknown preset "fats"; did you mean "fast"?`},
	} {
		test.options.Adapters = catalog.All
		if got := outline(suite.Load("", test.options)); !strings.HasPrefix(got, test.want) {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func outline(plan *suite.Plan, err error) string {
	if err != nil {
		return err.Error()
	}
	var runtimes, titles []string
	for _, runtime := range plan.Runtimes {
		runtimes = append(runtimes, runtime.Name+map[bool]string{true: "*"}[runtime.Named])
	}
	for _, c := range plan.Cases {
		titles = append(titles, c.Title())
	}
	return strings.Join(runtimes, " ") + " / " + plan.Baseline + " / " + strings.Join(titles, ", ")
}

func TestMistakes(t *testing.T) {
	const benchmark = "version: 1\nbenchmarks:\n- name: a\n  js: {source: f.js, function: f}\n"
	hundred := "[" + strings.Repeat("1,", 100) + "]"
	for text, want := range map[string]string{
		"benchmarks: []":                                              `:1: the key "version" is missing`,
		"{version: 2, new: key}":                                      ":1: this suite has version 2",
		"version: 1":                                                  ":1: this suite has no benchmarks",
		"{version: 1, monitor: {scripts: []}}":                        ":1: this suite has load scripts and no benchmarks; run it with orchestrate monitor",
		"{format: orchestrate-report, tool_version: x}":               ":1: this is a report, not a suite",
		"version: 1\nbenchmarks:\n- name: a":                          ":3: a has no implementation for any of the suite's runtimes",
		benchmark + "  exepct: 1":                                     `:5: unknown key "exepct"; did you mean "expect"?`,
		benchmark + "  go:":                                           ":5: go is empty",
		benchmark + "  go: {source: a.go, function: F}":               `:5: source "a.go" does not exist`,
		benchmark + "  params: {n: []}":                               `:5: the param "n" has no values`,
		benchmark + "  params: {n: [1,000]}":                          ":5: n has a leading zero",
		benchmark + "  params: {n: [9223372036854775808]}":            ":5: 9223372036854775808 does not fit",
		benchmark + "  params: {n: [1, 1]}":                           `:3: "a n=1" appears twice`,
		benchmark + "  expect: [1, 2]":                                ":5: a list under expect needs one value for each combination of params, which is 1, not 2",
		benchmark + "  params: {n: 1}\n  expect: {1: 5}":              `:6: expect names "1", which is no combination of params; write them as in {n=1: VALUE}`,
		benchmark + "  check: false\n  expect: 1":                     ":6: expect would go unchecked",
		benchmark + "  tolerance: 5":                                  ":5: tolerance is a fraction",
		benchmark + "  runtimes: [nod]":                               `:5: unknown runtime "nod"; did you mean "node"?`,
		benchmark + "  runtimes: [node, go]":                          ":5: a lists the runtime go, but has no go key",
		benchmark + "baseline: js":                                    `:5: the baseline "js" is not a runtime with a benchmark in this suite; did you mean "node"?`,
		benchmark + "preset: quick":                                   `:5: unknown preset "quick"`,
		benchmark + "settings: {samples: 0}":                          ":5: samples must be between 1 and 1000000, not 0",
		benchmark + "settings: {processes: 5, max_processes: 2}":      ":5: max_processes cannot be below processes",
		benchmark + "runtimes: {a: {adapter: csharp}}":                `:5: unknown adapter "csharp"; did you mean "dotnet"?`,
		benchmark + "runtimes: {node22: {version: 22}}":               `:5: the runtime "node22" needs an adapter key`,
		benchmark + "runtimes: {node: {env: {A: b}, secrets: A}}":     ":5: the secret A is also under env",
		benchmark + "runtimes: {node: {secrets: A=hidden}}":           `:5: the variable "A" needs a plain name`,
		benchmark + "runtimes: {node: {args: -a -b}}":                 ":5: args takes a list with one item for each argument, as in [-a, -b]",
		benchmark + "fixtures: [{path: f, sha256: abc}]":              ":5: sha256 needs 64 hexadecimal digits",
		benchmark + "  params: {a: &v " + hundred + ", b: *v, c: *v}": ":3: a takes the suite past the limit of 50000 contenders",
	} {
		t.Run(want, func(t *testing.T) {
			write(t, text)
			if got := outline(suite.Load("", suite.Options{Adapters: catalog.All})); !strings.HasPrefix(got, suite.DefaultFile+want) {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestParamTypes(t *testing.T) {
	write(t, `{version: 1, benchmarks: {name: a, command: {run: x}, params: {a: 25e3, b: 1e-3, c: 1e30, d: "1e3", e: [1, 0.5]}}}`)
	const want = "[{a {int 25000}} {b {float 1e-3}} {c {float 1e30}} {d {string 1e3}} {e {float 1}}]"
	if got := fmt.Sprint([]schema.Param(load(t, "", suite.Options{}).Cases[0].Params)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAChangedFixtureIsRefused(t *testing.T) {
	const ofNothing = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
	write(t, "{version: 1, benchmarks: {name: a, command: {run: x}}, fixtures: {path: f, sha256: "+strings.Repeat("A", 64)+"}}")
	_, err := load(t, "", suite.Options{}).VerifyFixtures()
	if want := "fixture f has SHA-256 " + ofNothing + ", but the suite pins aaaa"; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}
