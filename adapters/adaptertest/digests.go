package adaptertest

import "testing"

// DigestOfABC is the result of a function that returns the bytes 97, 98 and 99.
const DigestOfABC = "bytes:3:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"

// ReturnsDigests checks the examples of docs/protocol.md. The function takes the name of one, and returns it.
func (c Contender) ReturnsDigests(t testing.TB) {
	t.Helper()
	for kind, want := range map[string]string{
		"bytes":   DigestOfABC,
		"view":    DigestOfABC, // Of a larger array.
		"numbers": "list:3:b1a5545e21e67dddd4be992b7517f2f9573c67de6106f6af0cf4575c8d35b6ca",
		"mixed":   "list:5:49619f806f30ffa1d9a3cd9d817ad59c46346efa8d7b32deab238a79cff71255",
		"objects": "",
		"endless": "", // A list that holds itself.
	} {
		c.Params = Params("string:" + kind)
		c.Returns(t, want)
	}
}
