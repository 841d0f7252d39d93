// Package cases holds the conformance test's benchmarks.
package cases

import "fmt"

type state struct {
	calls int
	clean bool
}

var called bool

func Echo(i int, f float64, b bool, s string) string {
	if i != -12 || f != 0.1 || !b {
		return "wrong"
	}
	return s
}

func Big() int64 { return -9007199254740993 }

func Multiply(a, b float64) float64 { return a * b }

func Prepare(n int) *state { return &state{calls: n} }

func Clean(s *state) { s.clean = true }

func Step(s *state) int {
	if !s.clean {
		panic("not reset")
	}
	s.clean = false
	s.calls++
	return s.calls
}

func Fragile() {
	if called {
		panic("second call")
	}
	called = true
}

func Noisy() bool {
	fmt.Println(`{"error":"printed"}`)
	go func() { select {} }()
	return true
}

func Allocate(n int) []byte { return make([]byte, n) }

func Divide(x float64) float64 { return x / (x/(x/(x/(x/(x/(x/(x+1)+1)+1)+1)+1)+1) + 1) }

func Bump(s *state) int {
	s.calls++
	return s.calls
}

func Broken() string { return "\xff" }
