package command

import (
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"
)

// dialect is a way to write words in a line.
type dialect int

const (
	posix dialect = iota
	// windows is posix, except that a backslash escapes only a double quote, so
	// that a path needs no care.
	windows
	// cmdShell is what the shell cmd reads. We only write it.
	cmdShell
)

// native is the dialect of a line that no shell reads.
func native() dialect {
	if runtime.GOOS == "windows" {
		return windows
	}
	return posix
}

// asPOSIX rewrites a line so that the rules of sh give the words that were meant.
func (d dialect) asPOSIX(line string) string {
	if d == posix {
		return line
	}
	var rewritten strings.Builder
	state := byte(bare)
	for i := 0; i < len(line); i++ {
		c := line[i]
		rewritten.WriteByte(c)
		switch {
		case c == escaped && state != single:
			if strings.HasPrefix(line[i+1:], `"`) {
				i++
			}
			rewritten.WriteByte(line[i])
		case c == state:
			state = bare
		case state == bare && (c == single || c == double):
			state = c
		}
	}
	return rewritten.String()
}

// join writes words so that each stays one.
func (d dialect) join(words ...string) string {
	if d == posix {
		return shellquote.Join(words...)
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		if d == cmdShell {
			// A program would take a last backslash as escaping the quote.
			ending := word[len(strings.TrimRight(word, `\`)):]
			quoted[i] = `"` + strings.ReplaceAll(word, `"`, `""`) + ending + `"`
		} else {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
