package suite_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

const repository = "../../../.."

func load(t *testing.T, name string, options suite.Options) *suite.Plan {
	t.Helper()
	options.Adapters = catalog.All
	plan, err := suite.Load(name, options)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func publishedSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema.SuiteJSONSchema))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("suite.schema.json", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("suite.schema.json")
}

// parse reads YAML as an editor would, without yamlfile.
func parse(t *testing.T, content []byte) map[string]any {
	t.Helper()
	var document map[string]any
	if err := yaml.Unmarshal(content, &document); err != nil {
		t.Fatal(err)
	}
	return document
}

func TestEveryExampleLoadsAndFitsTheJSONSchema(t *testing.T) {
	starter := t.TempDir()
	if _, err := suite.WriteStarter(starter); err != nil {
		t.Fatal(err)
	}
	published := publishedSchema(t)
	for _, root := range []string{filepath.Join(repository, "examples"), "testdata", starter} {
		suites := 0
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".yaml" {
				return err
			}
			content, err := os.ReadFile(path)
			document := parse(t, content)
			if document["benchmarks"] == nil && document["monitor"] == nil {
				return err
			}
			suites++
			if err := published.Validate(document); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			if document["benchmarks"] != nil {
				_, err = load(t, path, suite.Options{}).VerifyFixtures()
			}
			return err
		})
		if err != nil || suites == 0 {
			t.Errorf("%s holds %d suites: %v", root, suites, err)
		}
	}
}

func TestJSONSchemaRefusesMistakes(t *testing.T) {
	published := publishedSchema(t)
	for _, text := range []string{
		"benchmarks: []",
		"{version: 1, benchmark: []}",
		"{version: 1, settings: {samples: 2.9}}",
		"{version: 1, settings: {budget: 5}}",
		"{version: 1, runtimes: {a: {adapter: cobol}}}",
		"{version: 1, benchmarks: [{name: a, go: {source: a.go, method: A}}]}",
		"{version: 1, benchmarks: [{name: a, expected: 1}]}",
	} {
		if published.Validate(parse(t, []byte(text))) == nil {
			t.Errorf("accepted %s", text)
		}
	}
}

func TestProgramsExtendTheDefaultSuite(t *testing.T) {
	t.Setenv("ORCHESTRATE_CACHE", t.TempDir())
	shared := suite.Options{Runtimes: []string{"go", "java", "dotnet", "node"}}
	programs := load(t, "builtin:programs", shared).Cases
	for _, c := range load(t, "builtin:default", shared).Cases {
		if !slices.ContainsFunc(programs, func(other suite.Case) bool { return reflect.DeepEqual(c, other) }) {
			t.Errorf("%s differs between the two suites", c.Title())
		}
	}
}

func TestADamagedBuiltinSuiteIsUnpackedAgain(t *testing.T) {
	t.Setenv("ORCHESTRATE_CACHE", t.TempDir())
	t.Chdir(t.TempDir())
	plan := load(t, "", suite.Options{})
	if !plan.Builtin || plan.Suite.Name != "builtin:default" || plan.Runtimes[0].Named {
		t.Errorf("an empty folder gave %+v", plan.Suite)
	}
	source := filepath.Join(plan.Dir, "go", "sieve.go")
	if err := os.WriteFile(source, []byte("edited"), 0o644); err != nil {
		t.Fatal(err)
	}
	load(t, "", suite.Options{})
	if content, _ := os.ReadFile(source); !strings.Contains(string(content), "func Sieve") {
		t.Errorf("the source is still %q", content)
	}
}

func TestABuiltInSuiteShowsTheSourceOfEveryContender(t *testing.T) {
	for _, name := range []string{"builtin:default", "builtin:programs", "builtin:study"} {
		plan, err := suite.Load(name, suite.Options{Adapters: catalog.All})
		if err != nil {
			t.Fatal(err)
		}
		files := map[string]int{}
		for _, source := range plan.Texts() {
			for _, benchmark := range source.Benchmarks {
				files[benchmark]++
			}
		}
		for _, c := range plan.Cases {
			adapters := map[string]bool{}
			for _, contender := range c.Contenders {
				adapters[strings.Replace(contender.Runtime.Adapter, "mono", "dotnet", 1)] = true
			}
			if files[c.Benchmark] != len(adapters) {
				t.Errorf("%s of %s has %d files for %d languages", c.Benchmark, name, files[c.Benchmark], len(adapters))
			}
		}
	}
}
