package samplescsv

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// unguard removes the apostrophe that kept a spreadsheet from taking text for a formula.
func unguard(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.ContainsAny(cell[1:2], "=+-@\t\r'") {
		return cell[1:]
	}
	return cell
}

// noteLookalikes points out names that were probably meant to be one. They stay two.
func noteLookalikes(results []schema.Result) {
	firsts := map[string]string{}
	for i := range results {
		result := &results[i]
		for kind, name := range []string{result.Benchmark, result.Runtime} {
			folded := strconv.Itoa(kind) + strings.TrimRight(strings.ToLower(norm.NFKC.String(name)), ".")
			if first, seen := firsts[folded]; !seen {
				firsts[folded] = name
			} else if first != name {
				result.Notes = append(result.Notes, schema.Warning{
					Code:    "similar-names",
					Message: fmt.Sprintf("%+q and %+q look alike but are kept apart", first, name),
					Advice:  "If they are one, spell them the same in the file.",
				})
			}
		}
	}
}

// parseParams reads `n=5 text="a b"`.
func parseParams(cell string) (schema.Params, error) {
	var params schema.Params
	for rest := cell; rest != ""; rest = strings.TrimLeft(rest, " ") {
		var name, value string
		var paired bool
		name, rest = cutWord(rest, "= ")
		rest, paired = strings.CutPrefix(rest, "=")
		value, rest = cutWord(rest, " ")
		if !paired || len(params) == formats.MaxParams {
			return nil, fmt.Errorf(`params is %q; write up to %d pairs such as n=5 text="a b"`, cell, formats.MaxParams)
		}
		params = formats.AddParam(params, name, value)
	}
	return params, nil
}

// cutWord takes a quoted string, or else what precedes the first of ends.
func cutWord(text, ends string) (word, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		word, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
		return word, text[len(quoted):]
	}
	if end := strings.IndexAny(text, ends); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}
