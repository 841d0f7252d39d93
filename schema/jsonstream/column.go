package jsonstream

import (
	"bytes"
	"errors"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Columns are nearly all of a report, and nearly all their numbers are whole, so
// they bypass reflection and floating-point conversion.

// maxWhole bounds the integers that a float64 holds exactly.
const maxWhole = 1 << 53

func encodeColumn(encoder *jsontext.Encoder, column []float64) error {
	text := append(encoder.AvailableBuffer(), '[')
	for i, value := range column {
		if value != math.Trunc(value) || math.Abs(value) > maxWhole {
			return json.SkipFunc
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, int64(value), 10)
	}
	return encoder.WriteValue(append(text, ']'))
}

// decodeColumn also refuses a null among numbers, which the library reads as 0.
func decodeColumn(decoder *jsontext.Decoder, column *[]float64) error {
	if decoder.PeekKind() != '[' {
		return json.SkipFunc
	}
	text, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	entries := bytes.TrimSpace(text[1 : len(text)-1])
	if len(entries) == 0 {
		return nil
	}
	*column = make([]float64, 0, 1+bytes.Count(entries, []byte(",")))
	for entry := range bytes.SplitSeq(entries, []byte(",")) {
		value, err := parseNumber(entry)
		if err != nil {
			return errors.New("not a list of numbers")
		}
		*column = append(*column, value)
	}
	return nil
}

func parseNumber(text []byte) (float64, error) {
	var whole int64
	for _, c := range text {
		if c < '0' || c > '9' || whole > maxWhole {
			return strconv.ParseFloat(string(bytes.TrimSpace(text)), 64)
		}
		whole = 10*whole + int64(c-'0')
	}
	return float64(whole), nil
}
