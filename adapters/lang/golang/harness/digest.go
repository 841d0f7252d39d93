//go:build go1.21

package harness

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"reflect"
)

const maxListDepth = 32

func isList(value reflect.Value) bool {
	return value.Kind() == reflect.Slice || value.Kind() == reflect.Array
}

func isBytes(value reflect.Value) bool {
	return isList(value) && value.Type().Elem().Kind() == reflect.Uint8
}

// bytesOf copies an array, since Bytes needs one that has an address.
func bytesOf(value reflect.Value) []byte {
	addressable := reflect.New(value.Type()).Elem()
	addressable.Set(value)
	return addressable.Bytes()
}

// digest describes a slice or an array, or returns nil if an element has no common form.
func digest(list reflect.Value) fields {
	if isBytes(list) {
		return fields{"type": "bytes", "text": fmt.Sprintf("%d:%x", list.Len(), sha256.Sum256(bytesOf(list)))}
	}
	hash := sha256.New()
	out := bufio.NewWriter(hash)
	if !writeElement(out, list, 1) || out.Flush() != nil {
		return nil
	}
	return fields{"type": "list", "text": fmt.Sprintf("%d:%x", list.Len(), hash.Sum(nil))}
}

// writeElement writes the form that the protocol defines, and says whether there is one.
func writeElement(out io.Writer, value reflect.Value, depth int) bool {
	if value.Kind() == reflect.Interface {
		value = value.Elem()
	}
	switch {
	case !value.IsValid():
		fmt.Fprint(out, "n;")
	case value.CanInt():
		fmt.Fprintf(out, "i%d;", value.Int())
	case value.CanUint():
		fmt.Fprintf(out, "i%d;", value.Uint())
	case value.CanFloat():
		writeFloat(out, value.Float())
	case value.Kind() == reflect.Bool && value.Bool():
		fmt.Fprint(out, "b1;")
	case value.Kind() == reflect.Bool:
		fmt.Fprint(out, "b0;")
	case value.Kind() == reflect.String:
		fmt.Fprintf(out, "s%d:%s", value.Len(), value.String())
	case isBytes(value):
		fmt.Fprintf(out, "s%d:%s", value.Len(), bytesOf(value))
	case isList(value) && depth <= maxListDepth:
		fmt.Fprint(out, "[")
		for i := 0; i < value.Len(); i++ {
			if !writeElement(out, value.Index(i), depth+1) {
				return false
			}
		}
		fmt.Fprint(out, "]")
	default:
		return false
	}
	return true
}

func writeFloat(out io.Writer, number float64) {
	if number != math.Trunc(number) {
		number = float64(float32(number))
	}
	switch {
	case math.IsNaN(number):
		fmt.Fprint(out, "f7ff8000000000000;")
	case number == math.Trunc(number) && math.Abs(number) < 1<<53:
		fmt.Fprintf(out, "i%d;", int64(number))
	default:
		fmt.Fprintf(out, "f%016x;", math.Float64bits(number))
	}
}
