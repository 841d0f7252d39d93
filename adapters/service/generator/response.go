package generator

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// excerptBytes is how many bytes of a response an error quotes.
const excerptBytes = 120

type response struct {
	status int
	body   []byte
	zipped bool
}

// reference is the first response to a request, which later ones must match.
type reference struct {
	response
	text string
}

func referenceOf(first response) *reference {
	first.body = bytes.Clone(first.body)
	return &reference{first, first.canonical()}
}

func (r *reference) matches(got response) bool {
	return got.status == r.status && bytes.Equal(got.body, r.body) || got.canonical() == r.text
}

// canonical is equal for responses that say the same.
func (r response) canonical() string {
	body := r.body
	if r.zipped {
		if reader, err := gzip.NewReader(bytes.NewReader(body)); err == nil {
			body, _ = io.ReadAll(io.LimitReader(reader, maxResponseBytes)) // What is cut short will differ.
		}
	}
	if r.status != http.StatusOK {
		return fmt.Sprintf("status %d %s", r.status, Canonical(body))
	}
	return Canonical(body)
}

// Canonical writes JSON in one way for each value. Any other text loses only the white space at its ends.
func Canonical(body []byte) string {
	if !json.Valid(body) {
		return string(bytes.TrimSpace(body))
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // It is valid.
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(withPlainNumbers(value))
	return strings.TrimSpace(text.String())
}

// withPlainNumbers makes 1.0 and 1e0 into 1, and leaves integers exact.
func withPlainNumbers(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			value[key] = withPlainNumbers(member)
		}
	case []any:
		for i, item := range value {
			value[i] = withPlainNumbers(item)
		}
	case json.Number:
		if number, err := value.Float64(); err == nil && strings.ContainsAny(string(value), ".eE") {
			return json.Number(strconv.FormatFloat(number, 'f', -1, 64))
		}
	}
	return value
}

func (r response) excerpt() string {
	if text := bytes.TrimSpace(r.body); len(text) > 0 && !r.zipped {
		return fmt.Sprintf(": %.*q", excerptBytes, text)
	}
	return ""
}

// parting cuts two texts down to the place where they differ.
func parting(a, b string) (string, string) {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	from := max(0, same-excerptBytes/2)
	return a[from:min(len(a), from+excerptBytes)], b[from:min(len(b), from+excerptBytes)]
}
