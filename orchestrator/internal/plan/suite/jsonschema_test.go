package suite_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/invopop/jsonschema"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/monitor"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

var update = flag.Bool("update", false, "rewrite schema/suite.schema.json from the structs")

func TestJSONSchemaIsCurrent(t *testing.T) {
	t.Chdir(repository)
	generated, err := json.MarshalIndent(newDescriber(t).suite(), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	generated = append(generated, '\n')
	if *update {
		if err := os.WriteFile("schema/suite.schema.json", generated, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(generated, schema.SuiteJSONSchema) {
		t.Error("schema/suite.schema.json is out of date; run: go test ./orchestrator/internal/plan/suite -run SchemaIsCurrent -update")
	}
}

// describer gives structs the JSON Schema of what yamlfile accepts for them.
type describer struct{ jsonschema.Reflector }

func newDescriber(t *testing.T) *describer {
	d := &describer{jsonschema.Reflector{FieldNameTag: "yaml", RequiredFromJSONSchemaTags: true, DoNotReference: true, Anonymous: true}}
	d.Mapper = d.special
	for _, dir := range []string{"adapters", "schema", "orchestrator/internal/plan/suite", "orchestrator/internal/measure/monitor"} {
		if err := d.AddGoComments("github.com/orchestrate/orchestrate", dir); err != nil {
			t.Fatal(err)
		}
	}
	for name, comment := range d.CommentMap {
		d.CommentMap[name] = strings.Join(strings.Fields(comment), " ")
	}
	return d
}

func (d *describer) describe(t reflect.Type) *jsonschema.Schema {
	described := d.ReflectFromType(t)
	described.Version = ""
	return described
}

func (d *describer) special(t reflect.Type) *jsonschema.Schema {
	if choices, ok := reflect.New(t).Interface().(interface{ Choices() []string }); ok {
		return enum(choices.Choices())
	}
	switch {
	case t == reflect.TypeFor[yamlfile.Node]():
		return &jsonschema.Schema{}
	case t == reflect.TypeFor[time.Duration]():
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string", Pattern: `^([0-9.]+ ?(ns|us|µs|ms|s|m|h) ?)+$`}, {Const: json.Number("0")}}}
	case t.Kind() == reflect.String:
		return ref("single")
	case t.Kind() == reflect.Slice:
		return oneOrMany(d.describe(t.Elem()))
	}
	return nil
}

func (d *describer) suite() *jsonschema.Schema {
	root := d.ReflectFromType(reflect.TypeFor[suite.File]())
	root.Title, root.Description = "orchestrate suite", "Benchmarks and the runtimes to compare them on."
	root.Definitions = jsonschema.Definitions{
		"single":  {AnyOf: []*jsonschema.Schema{{Type: "string"}, {Type: "number"}, {Type: "boolean"}}},
		"fixture": d.describe(reflect.TypeFor[suite.FixtureKeys]()),
	}
	root.Definitions["benchmark"] = d.benchmark(root.Definitions)
	setShape(root, "baseline", ref("single"))
	setShape(root, "preset", enum(suite.PresetNames()))
	setShape(root, "settings", d.describe(reflect.TypeFor[schema.Settings]()))
	setShape(root, "runtimes", mapping(&jsonschema.Schema{AnyOf: []*jsonschema.Schema{d.runtime(), {Type: "null"}}}))
	setShape(root, "benchmarks", oneOrMany(ref("benchmark")))
	setShape(root, "fixtures", oneOrMany(ref("fixture")))
	setShape(root, "monitor", d.describe(reflect.TypeFor[monitor.Spec]()))
	return root
}

func (d *describer) runtime() *jsonschema.Schema {
	var names []string
	for _, adapter := range catalog.All {
		names = append(names, adapter.Name)
	}
	runtime := d.describe(reflect.TypeFor[suite.RuntimeKeys]())
	setShape(runtime, "adapter", enum(names))
	return runtime
}

// benchmark also adds each adapter's implementation to definitions.
func (d *describer) benchmark(definitions jsonschema.Definitions) *jsonschema.Schema {
	benchmark := d.describe(reflect.TypeFor[suite.BenchmarkKeys]())
	values := oneOrMany(ref("single"))
	setShape(benchmark, "params", mapping(values))
	setShape(benchmark, "runtimes", values)
	setShape(benchmark, "requests", oneOrMany(d.describe(reflect.TypeFor[adapters.HTTPRequest]())))
	setShape(benchmark, "duration", d.special(reflect.TypeFor[time.Duration]()))
	setShape(benchmark, "connections", &jsonschema.Schema{Type: "integer"})
	setShape(benchmark, "expect", &jsonschema.Schema{AnyOf: []*jsonschema.Schema{values, mapping(ref("single"))}})
	benchmark.AdditionalProperties = &jsonschema.Schema{Description: "An implementation for the runtime of this name."}
	for _, adapter := range catalog.All {
		if definitions[adapter.Key] == nil {
			implementation := d.describe(reflect.TypeOf(adapter.NewImplementation()))
			implementation.Properties.Set("variant", &jsonschema.Schema{Ref: "#/$defs/single", Description: "Variant names one of several implementations in a list."})
			if _, own := implementation.Properties.Get("build"); !own {
				implementation.Properties.Set("build", &jsonschema.Schema{Ref: "#/$defs/single", Description: "Build is a shell command that runs first, once in the suite's folder of each tree."})
			}
			definitions[adapter.Key] = implementation
			// The key may also be the name of a runtime whose adapter is service.
			benchmark.Properties.Set(adapter.Key, &jsonschema.Schema{AnyOf: []*jsonschema.Schema{oneOrMany(ref(adapter.Key)), oneOrMany(ref("service"))}})
			benchmark.AdditionalProperties.AnyOf = append(benchmark.AdditionalProperties.AnyOf, oneOrMany(ref(adapter.Key)))
		}
	}
	return benchmark
}

// setShape describes a key that the struct leaves undecoded, and keeps its comment.
func setShape(object *jsonschema.Schema, key string, shape *jsonschema.Schema) {
	described := *shape
	described.Description = object.Properties.Value(key).Description
	object.Properties.Set(key, &described)
}

func ref(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

func mapping(value *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", AdditionalProperties: value}
}

func oneOrMany(item *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "array", Items: item}, item}}
}

func enum(choices []string) *jsonschema.Schema {
	described := &jsonschema.Schema{}
	for _, choice := range choices {
		described.Enum = append(described.Enum, choice)
	}
	return described
}
