//go:build go1.21

package harness

import (
	"encoding/base64"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

func parseArguments(receiver string, words []string, types []reflect.Type) ([]reflect.Value, error) {
	if len(words) != len(types) {
		return nil, fmt.Errorf("%s takes %d arguments %v, but the suite gives %d params", receiver, len(types), types, len(words))
	}
	values := make([]reflect.Value, len(words))
	for i, word := range words {
		kind, text, _ := strings.Cut(word, ":")
		if kind == "string" {
			decoded, _ := base64.StdEncoding.DecodeString(text)
			text = string(decoded)
		}
		values[i] = reflect.New(types[i]).Elem()
		if !parseArgument(kind, text, values[i]) {
			return nil, fmt.Errorf("param %d is the %s %.40q, which does not fit the %v that %s takes", i+1, kind, text, types[i], receiver)
		}
	}
	return values, nil
}

// parseArgument stores text in target and says whether it fits.
func parseArgument(kind, text string, target reflect.Value) bool {
	switch {
	case kind == "int" && target.CanInt():
		number, err := strconv.ParseInt(text, 10, target.Type().Bits())
		target.SetInt(number)
		return err == nil
	case kind == "int" && target.CanUint():
		number, err := strconv.ParseUint(text, 10, target.Type().Bits())
		target.SetUint(number)
		return err == nil
	case (kind == "int" || kind == "float") && target.CanFloat():
		number, err := strconv.ParseFloat(text, target.Type().Bits())
		target.SetFloat(number)
		return err == nil
	case kind == "bool" && target.Kind() == reflect.Bool:
		target.SetBool(text == "true")
		return true
	case kind == "string" && target.Kind() == reflect.String:
		target.SetString(text)
		return true
	}
	return false
}

// describe returns nil for a result that other runtimes could not match.
func describe(result reflect.Value) fields {
	if result.Kind() == reflect.Interface {
		result = result.Elem()
	}
	switch {
	case result.CanInt():
		return fields{"type": "int", "text": strconv.FormatInt(result.Int(), 10)}
	case result.CanUint():
		return fields{"type": "int", "text": strconv.FormatUint(result.Uint(), 10)}
	case result.CanFloat():
		return fields{"type": "float", "text": formatFloat(result.Float())}
	case result.Kind() == reflect.Bool:
		return fields{"type": "bool", "text": strconv.FormatBool(result.Bool())}
	case result.Kind() == reflect.String:
		return fields{"type": "string", "text": markInvalidBytes(result.String())}
	case isList(result):
		return digest(result)
	}
	return nil
}

// markInvalidBytes keeps apart the bytes that JSON would all turn into U+FFFD.
func markInvalidBytes(text string) string {
	var marked strings.Builder
	for text != "" {
		character, size := utf8.DecodeRuneInString(text)
		marked.WriteRune(character)
		if character == utf8.RuneError && size == 1 {
			fmt.Fprintf(&marked, "x%02x", text[0])
		}
		text = text[size:]
	}
	return marked.String()
}

func formatFloat(number float64) string {
	switch {
	case math.IsInf(number, 1):
		return "Infinity"
	case math.IsInf(number, -1):
		return "-Infinity"
	}
	return strconv.FormatFloat(number, 'g', -1, 64)
}
