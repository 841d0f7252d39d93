package command

import (
	"slices"
	"testing"

	"github.com/kballard/go-shellquote"
)

func TestWindowsKeepsBackslashes(t *testing.T) {
	for line, want := range map[string][]string{
		`C:\tools\app.exe .\in\ out`:          {`C:\tools\app.exe`, `.\in\`, `out`},
		`"C:\Program Files\app.exe" \\host\x`: {`C:\Program Files\app.exe`, `\\host\x`},
		`app 'C:\a b\' "\\host\$x" dir\`:      {`app`, `C:\a b\`, `\\host\$x`, `dir\`},
		`app "say \"it's\"" a\b`:              {`app`, `say "it's"`, `a\b`},
	} {
		if got, err := shellquote.Split(windows.asPOSIX(line)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gave %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestJoinedWordsSplitAgain(t *testing.T) {
	words := []string{`C:\Program Files (x86)\`, `it's "so"`, ``, `a\"b`, `$x|y`}
	for _, d := range []dialect{posix, windows} {
		line := d.asPOSIX(d.join(words...))
		if got, err := shellquote.Split(line); err != nil || !slices.Equal(got, words) || shellSyntax(line) != "" {
			t.Errorf("%s gave %q, %v", line, got, err)
		}
	}
}
