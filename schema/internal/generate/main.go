// Command generate writes report.schema.json from the types and comments of
// package schema, in whose folder it must run.
package main

import (
	"encoding/json"
	"log"
	"os"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/orchestrate/orchestrate/schema"
)

const fileName = "report.schema.json"

func main() {
	text, err := generate()
	if err == nil {
		err = os.WriteFile(fileName, text, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() ([]byte, error) {
	// Keys may be added within a format version, so unknown ones are allowed.
	reflector := &jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, AllowAdditionalProperties: true, Mapper: choices}
	if err := reflector.AddGoComments(reflect.TypeFor[schema.Report]().PkgPath(), ".", jsonschema.WithFullComment()); err != nil {
		return nil, err
	}
	for name, comment := range reflector.CommentMap {
		reflector.CommentMap[name] = strings.Join(strings.Fields(comment), " ")
	}
	root := reflector.Reflect(&schema.Report{})
	root.Title = "orchestrate report"
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

// choices turns a type that lists its valid values into an enumeration.
func choices(t reflect.Type) *jsonschema.Schema {
	listed, ok := reflect.Zero(t).Interface().(interface{ Choices() []string })
	if !ok {
		return nil
	}
	enumeration := &jsonschema.Schema{Type: "string"}
	for _, choice := range listed.Choices() {
		enumeration.Enum = append(enumeration.Enum, choice)
	}
	return enumeration
}
