package jfr

import "testing"

func TestNamesHoldNoCounters(t *testing.T) {
	for method, want := range map[Method]string{
		{"a.b.Parser", "parse"}:                       "a.b Parser.parse",
		{"Top$Inner", "<init>"}:                       " Top.Inner.<init>",
		{"a.Parser", "lambda$parse$12"}:               "a Parser.parse.(lambda)",
		{"a.Parser", "lambda$parse$3fa1b2c$1"}:        "a Parser.parse.(lambda)",
		{"a.Parser", "lambda$add$0"}:                  "a Parser.add.(lambda)",
		{"a.Parser$2", "run"}:                         "a Parser.(anonymous).run",
		{"a.PricesKt", "total$lambda$1$lambda$0"}:     "a PricesKt.total.(lambda)",
		{"a.Made+0x00007f3c4c001000.1173643169", "f"}: "a Made.f",
	} {
		if got := method.function(); got.Where+" "+got.Name != want {
			t.Errorf("%v is named %+v, want %s", method, got, want)
		}
	}
}
