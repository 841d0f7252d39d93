package eventpipe

import "testing"

func TestNamesHoldNoCounters(t *testing.T) {
	for _, c := range [][3]string{
		{"A.B.Parser", "Parse", "A.B Parser.Parse"},
		{"Top+Inner`1[System.__Canon]", "Add", " Top.Inner.Add"},
		{"A.Parser+<>c", "<Parse>b__12_0", "A Parser.Parse.(lambda)"},
		{"A.Parser+<>c__DisplayClass3_0", "<Parse>b__1", "A Parser.Parse.(lambda)"},
		{"A.Parser", "<Parse>g__Skip|4_1", "A Parser.Parse.Skip"},
		{"A.Parser+<ParseAsync>d__7", "MoveNext", "A Parser.ParseAsync"},
		{"A.Parser+<Lines>d__2", "Dispose", "A Parser.Lines.Dispose"},
		{"A.Parser+<>c+<<Parse>b__0_0>d", "MoveNext", "A Parser.Parse.(lambda)"},
		{"A.<File>F0A1B__Helper", "Run", "A Helper.Run"},
	} {
		if got := functionOf(c[0], c[1]); got.Where+" "+got.Name != c[2] {
			t.Errorf("%s.%s is named %+v, want %s", c[0], c[1], got, c[2])
		}
	}
}
