package jsonstream

import (
	"encoding/json"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestColumnsAgreeWithTheStandardLibrary(t *testing.T) {
	whole := rapid.Map(rapid.Int64(), func(n int64) float64 { return float64(n) })
	rapid.Check(t, func(t *rapid.T) {
		column := rapid.SliceOf(rapid.OneOf(whole, rapid.Float64())).Draw(t, "column")
		ours, _ := Marshal(column)
		var theyRead []float64
		if err := json.Unmarshal(ours, &theyRead); err != nil || !slices.Equal(theyRead, column) {
			t.Fatalf("wrote %s (%v)", ours, err)
		}
		compact, _ := json.Marshal(column)
		indented, _ := json.MarshalIndent(column, "", " ")
		for _, theirs := range [][]byte{compact, indented} {
			var weRead []float64
			if err := Unmarshal(theirs, &weRead); err != nil || !slices.Equal(weRead, column) {
				t.Fatalf("read %s as %v (%v)", theirs, weRead, err)
			}
		}
	})
}
