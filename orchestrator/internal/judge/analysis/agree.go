package analysis

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/orchestrate/orchestrate/schema"
)

// firstInexact is where floats stop holding every integer, and JavaScript's numbers begin to round.
const firstInexact = 1 << 53

// Agree says whether two results are the same. Integers are compared exactly, also
// with a float that is too large to have a fraction; other numbers within a relative tolerance.
// A string is the same as its bytes in UTF-8.
func Agree(a, b *schema.Value, tolerance float64) bool {
	if a == nil || b == nil {
		return a == b
	}
	if !isNumber(a) || !isNumber(b) {
		return *a == *b || spells(a, b) || spells(b, a)
	}
	if a.Type == schema.TypeInt && b.Type == schema.TypeInt {
		return sameInteger(a, b)
	}
	x, xErr := strconv.ParseFloat(a.Text, 64)
	y, yErr := strconv.ParseFloat(b.Text, 64)
	switch {
	case xErr != nil || yErr != nil:
		return false
	case math.IsNaN(x) || math.IsNaN(y):
		return math.IsNaN(x) && math.IsNaN(y)
	case math.IsInf(x, 0) || math.IsInf(y, 0):
		return x == y
	case a.Type != b.Type && min(math.Abs(x), math.Abs(y)) >= firstInexact:
		return sameInteger(a, b)
	}
	return math.Abs(x-y) <= tolerance*max(math.Abs(x), math.Abs(y))
}

// ProvesWork says whether agreeing on a result shows that the same work was done.
// Any broken calculation can end in NaN or an infinity.
func ProvesWork(value *schema.Value) bool {
	if value == nil || value.Type != schema.TypeFloat {
		return value != nil
	}
	number, _ := strconv.ParseFloat(value.Text, 64)
	return !math.IsNaN(number) && !math.IsInf(number, 0)
}

func spells(text, bytes *schema.Value) bool {
	return text.Type == schema.TypeString && bytes.Type == schema.TypeBytes &&
		bytes.Text == fmt.Sprintf("%d:%x", len(text.Text), sha256.Sum256([]byte(text.Text)))
}

func isNumber(value *schema.Value) bool {
	return value.Type == schema.TypeInt || value.Type == schema.TypeFloat
}

func sameInteger(a, b *schema.Value) bool {
	x, y := integerOf(a), integerOf(b)
	return x != nil && y != nil && x.Cmp(y) == 0
}

// integerOf reads a float by its exact value: its shortest text ends in zeros that it does not have.
func integerOf(value *schema.Value) (integer *big.Int) {
	if value.Type == schema.TypeInt {
		integer, _ = new(big.Int).SetString(value.Text, 10)
	} else if number, err := strconv.ParseFloat(value.Text, 64); err == nil {
		integer, _ = big.NewFloat(number).Int(nil)
	}
	return integer
}
