package formats

import (
	"io"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/schema"
)

// Number is NaN where a harness wrote something else in a number's place, such
// as "NaN", "+INF", "" or null.
type Number float64

// UnmarshalJSON implements json.Unmarshaler.
func (n *Number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(string(data), 64)
	if err != nil {
		value = math.NaN()
	}
	*n = Number(value)
	return nil
}

// SortedParams turns a JSON object of params into a list, ordered by name.
func SortedParams(texts map[string]string) schema.Params {
	var params schema.Params
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		params = append(params, Param(name, texts[name]))
	}
	return params
}

// BareNumbers makes JSON of the NaN and Infinity that some harnesses write without quotes. Each
// becomes a number too large to hold, which a Number reads as NaN, or a string. Every offset stays as it was.
func BareNumbers(r io.Reader) io.Reader { return &respeller{source: r} }

type respeller struct {
	source            io.Reader
	inString, escaped bool
	// pending is the rest of what takes a word's place.
	pending string
}

func (q *respeller) Read(buffer []byte) (int, error) {
	n, err := q.source.Read(buffer)
	for i, c := range buffer[:n] {
		switch {
		case q.pending != "":
		case q.escaped:
			q.escaped = false
		case c == '"':
			q.inString = !q.inString
		case q.inString:
			q.escaped = c == '\\'
		case c == 'N': // Outside a string, no token of JSON has this letter or the next.
			q.pending = `"a"`
		case c == 'I':
			q.pending = "1e999999"
		}
		if q.pending != "" {
			buffer[i], q.pending = q.pending[0], q.pending[1:]
		}
	}
	return n, err
}
