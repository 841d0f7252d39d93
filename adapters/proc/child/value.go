package child

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"unicode/utf8"

	"github.com/orchestrate/orchestrate/schema"
)

// value is a result as a child sends it.
type value struct {
	Type schema.ValueType `json:"type"`
	Text markedText       `json:"text"`
}

// markedText keeps apart what decoding would all turn into U+FFFD: each lone
// surrogate and each byte that is not UTF-8 becomes U+FFFD and its own code.
type markedText string

// suspect matches a surrogate pair, a lone surrogate, any other escape, or a byte that may be invalid.
var suspect = regexp.MustCompile(`\\u(?i:d[89ab]..\\ud[c-f]..|d[89a-f]..)|\\.|\x{FFFD}`)

func (t *markedText) UnmarshalJSON(quoted []byte) error {
	return json.Unmarshal(suspect.ReplaceAllFunc(quoted, func(match []byte) []byte {
		switch {
		case !utf8.Valid(match):
			return fmt.Appendf(nil, "\uFFFDx%x", match)
		case len(match) == len(`\ud800`):
			return fmt.Appendf(nil, "\uFFFD%s", bytes.ToLower(match[1:]))
		}
		return match
	}), (*string)(t))
}
