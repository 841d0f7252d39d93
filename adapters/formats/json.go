package formats

import (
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
