package analysis

import (
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestDigestsAgree(t *testing.T) {
	// The SHA-256 of "abc" is the first example of FIPS 180.
	const abc = "3:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	bytes := &schema.Value{Type: schema.TypeBytes, Text: abc}
	for other, want := range map[schema.Value]bool{
		*bytes:                                 true,
		{Type: schema.TypeString, Text: "abc"}: true,
		{Type: schema.TypeString, Text: "abd"}: false,
		{Type: schema.TypeString, Text: abc}:   false,
		{Type: schema.TypeList, Text: abc}:     false,
	} {
		if Agree(bytes, &other, 0) != want || Agree(&other, bytes, 0) != want {
			t.Errorf("the bytes abc against %v: want %v", other, want)
		}
	}
}
