package workloads

import "testing"

func BenchmarkSieves(b *testing.B) {
	s := NewSieves()
	for b.Loop() {
		RunSieves(s)
	}
}
