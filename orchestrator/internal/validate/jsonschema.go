package validate

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/transform"

	"github.com/orchestrate/orchestrate/schema"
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
	decoder *jsontext.Decoder
	faults  []string
}

func againstSchema(file io.Reader) ([]string, error) {
	compiled, err := compileSchemas()
	if err != nil {
		return nil, err
	}
	s := schemaCheck{schemas: compiled, decoder: jsontext.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))}
	report, err := s.value()
	if err != nil {
		return nil, err
	}
	s.record(nil, s.report.Validate(report))
	return s.faults, nil
}

func (s *schemaCheck) value() (any, error) {
	token, err := s.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		return s.object()
	case '[':
		return s.array()
	case '"':
		return token.String(), nil
	case '0':
		return strconv.ParseFloat(token.String(), 64)
	case 'n':
		return nil, nil
	default:
		return token.Bool(), nil
	}
}

func (s *schemaCheck) object() (any, error) {
	object := map[string]any{}
	for {
		token, err := s.decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return object, err
		}
		key := token.String()
		if object[key], err = s.value(); err != nil {
			return nil, err
		}
	}
}

// array returns as empty the results, which it validates itself, and any column
// of numbers: the schema asks only that they be numbers, and there are millions.
func (s *schemaCheck) array() (any, error) {
	isResults := s.decoder.StackDepth() == 2 && s.decoder.StackPointer() == "/results"
	numbers := 0
	for ; s.decoder.PeekKind() == '0'; numbers++ {
		if err := s.decoder.SkipValue(); err != nil {
			return nil, err
		}
	}
	items := []any{}
	if s.decoder.PeekKind() != ']' {
		items = slices.Repeat([]any{0}, numbers)
	}
	for i := 0; s.decoder.PeekKind() != ']'; i++ {
		item, err := s.value()
		switch {
		case err != nil:
			return nil, err
		case isResults:
			s.record([]string{"results", strconv.Itoa(i)}, s.result.Validate(item))
		default:
			items = append(items, item)
		}
	}
	_, err := s.decoder.ReadToken()
	return items, err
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
