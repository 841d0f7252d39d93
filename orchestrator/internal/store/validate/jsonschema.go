package validate

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/transform"

	"github.com/orchestrate/orchestrate/schema"
	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

// schemas holds the JSON Schema of a whole report, and that of one result.
type schemas struct{ report, result *jsonschema.Schema }

var compileSchemas = sync.OnceValues(func() (schemas, error) {
	const url = "urn:orchestrate:report"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema.JSONSchema))
	if err != nil {
		return schemas{}, err
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(url, document); err != nil {
		return schemas{}, err
	}
	report, reportErr := compiler.Compile(url)
	result, resultErr := compiler.Compile(url + "#/$defs/Result")
	return schemas{report, result}, errors.Join(reportErr, resultErr)
})

// schemaCheck validates results one at a time, so that memory does not grow with their number.
type schemaCheck struct {
	schemas
	faults []string
}

func againstSchema(file io.Reader) ([]string, error) {
	compiled, err := compileSchemas()
	if err != nil {
		return nil, err
	}
	s := schemaCheck{schemas: compiled}
	// The outline omits columns of numbers, of which the schema asks only that they be numbers.
	report, err := jsonstream.Outline(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), "results", func(i int, result any) {
		s.record([]string{"results", strconv.Itoa(i)}, s.result.Validate(result))
	})
	if err != nil {
		return nil, err
	}
	s.record(nil, s.report.Validate(report))
	return s.faults, nil
}

func (s *schemaCheck) record(within []string, err error) {
	failure, failed := errors.AsType[*jsonschema.ValidationError](err)
	if !failed {
		return
	}
	for _, cause := range failure.Causes {
		s.record(within, cause)
	}
	if len(failure.Causes) == 0 {
		complaint := failure.ErrorKind.LocalizedString(message.NewPrinter(language.English))
		s.faults = append(s.faults, fieldName(slices.Concat(within, failure.InstanceLocation))+" breaks the JSON Schema: "+complaint)
	}
}

// fieldName spells a path as jq does, such as results[2].summary.
func fieldName(path []string) string {
	if len(path) == 0 {
		return "the report"
	}
	var name strings.Builder
	for _, step := range path {
		if _, err := strconv.Atoi(step); err == nil {
			name.WriteString("[" + step + "]")
		} else {
			name.WriteString("." + step)
		}
	}
	return strings.TrimPrefix(name.String(), ".")
}
