//go:build go1.21

package harness

import (
	"hash/crc32"
	"math"
	"reflect"
)

const (
	sketchElements = 64
	sketchDepth    = 12
	sketchLength   = 50_000
)

// sketch is the reply to a state request: numbers that stand for what the state holds.
type sketch struct {
	numbers []int64
	seen    map[uintptr]bool
}

// sketchOf returns nil for a state that is too large to sketch.
func sketchOf(state []reflect.Value) []int64 {
	s := sketch{seen: map[uintptr]bool{}}
	for _, value := range state {
		s.add(value, 0)
	}
	if len(s.numbers) > sketchLength {
		return nil
	}
	return s.numbers
}

func (s *sketch) put(number int64) { s.numbers = append(s.numbers, number) }

func (s *sketch) add(value reflect.Value, depth int) {
	switch kind := value.Kind(); {
	case depth > sketchDepth || len(s.numbers) > sketchLength:
	case value.CanInt():
		s.put(value.Int())
	case value.CanUint():
		s.put(int64(value.Uint()))
	case value.CanFloat():
		s.put(int64(math.Float64bits(value.Float())))
	case kind == reflect.Bool && !value.Bool():
		s.put(0)
	case kind == reflect.String:
		s.put(int64(value.Len()))
		s.put(int64(crc32.ChecksumIEEE([]byte(value.String()[:min(value.Len(), sketchElements)]))))
	case kind == reflect.Struct:
		for i := 0; i < value.NumField(); i++ {
			s.add(value.Field(i), depth+1)
		}
	case kind == reflect.Slice || kind == reflect.Array:
		s.put(int64(value.Len()))
		for i, taken := 0, min(value.Len(), sketchElements); i < taken; i++ {
			s.add(value.Index(i*value.Len()/taken), depth+1)
		}
	case kind == reflect.Map || kind == reflect.Chan:
		// Their elements have no order, or cannot be read without taking them.
		s.put(int64(value.Len()))
		s.numbers = append(s.numbers, make([]int64, min(value.Len(), sketchElements))...)
	case !value.IsValid() || value.IsZero():
	case kind == reflect.Interface:
		s.add(value.Elem(), depth)
	case kind == reflect.Pointer && !s.seen[value.Pointer()]:
		s.seen[value.Pointer()] = true
		s.put(1)
		s.add(value.Elem(), depth)
	default:
		s.put(1)
	}
}
