package sheet

import "testing"

func TestFormulasGetAnApostrophe(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "-XX:+UseZGC": "'-XX:+UseZGC", "+1": "'+1", "@a": "'@a", "\t=1": "'\t=1", "'a": "''a",
		"a=1": "a=1", "-9223372036854775807": "-9223372036854775807",
	} {
		if got := inert(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
