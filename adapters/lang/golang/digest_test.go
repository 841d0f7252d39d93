package golang_test

import (
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

const lists = `package lists
import "math"
func Pick(which int) any {
	cycle := []any{nil}
	cycle[0] = cycle
	return []any{
		[]byte("abc"), [3]byte{97, 98, 99}, []int(nil), [3]float32{1, -2, 3},
		[]any{1.5000000000000002, true, nil, "é", [][]byte{{255}}},
		[]any{math.NaN(), math.Copysign(0, -1), float64(1 << 53), false},
		[]struct{}{{}}, cycle,
	}[which]
}`

// The first five digests are the protocol's examples. The sixth is Python's, of
// [f7ff8000000000000;i0;f4340000000000000;b0;].
func TestSlicesAndArraysAreDigested(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{"lists.go": lists})
	for which, want := range map[string]string{
		"int:0": "bytes:3:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
		"int:1": "bytes:3:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
		"int:2": "list:0:4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945",
		"int:3": "list:3:b1a5545e21e67dddd4be992b7517f2f9573c67de6106f6af0cf4575c8d35b6ca",
		"int:4": "list:5:49619f806f30ffa1d9a3cd9d817ad59c46346efa8d7b32deab238a79cff71255",
		"int:5": "list:4:c0c31a0aa9839b70a24c80a1441f5569348bfeaf13769235b448781b58f75727",
		"int:6": "",
		"int:7": "",
	} {
		contender(dir, "lists.go", named("Pick"), which).Returns(t, want)
	}
}
