package history

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode"
)

var (
	commitHash = regexp.MustCompile(`^[0-9a-f]{7,64}$`)
	plainWord  = regexp.MustCompile(`^[\w./-]+$`)
)

// Confirmation gives the shell command that would confirm a step, or the reason that none
// can. It covers every place at which the step may lie. A slowdown is bisected, with half
// its size as the limit. Since bisect looks for nothing else, a gain is measured across.
func (h *History) Confirmation(s *Series, step Step) (string, error) {
	older, newer := h.Reports[step.Earliest], h.Reports[step.Latest]
	switch {
	case !commitHash.MatchString(older.Commit) || !commitHash.MatchString(newer.Commit):
		return "", errors.New("the reports name no commits")
	case older.Commit == newer.Commit:
		return "", errors.New("both sides are of one commit, so the cause lies outside it")
	case newer.Suite == "exec":
		return "", errors.New("the commands were given to exec, and are in no suite")
	}
	var selection []string
	switch suite := newer.Suite; {
	case strings.HasPrefix(suite, "-"):
		selection = []string{"./" + suite}
	case suite != "" && suite != "orchestrate.yaml":
		selection = []string{suite}
	}
	selection = append(selection, "--filter", exactly(s.Title()), "--runtime", s.Runtime)
	if step.Ratio() < 1 {
		return fmt.Sprintf("git switch --detach %.12s && orchestrate run --against %.12s %s", newer.Commit, older.Commit, quoted(selection)), nil
	}
	limitPct := math.Ceil(1000*(step.Ratio()-1)/2) / 10
	return fmt.Sprintf("orchestrate bisect %.12s %.12s %s --max-slowdown %g%%", older.Commit, newer.Commit, quoted(selection), limitPct), nil
}

// quoted is for a POSIX shell.
func quoted(words []string) string {
	var line []string
	for _, word := range words {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		line = append(line, word)
	}
	return strings.Join(line, " ")
}

// exactly is a pattern for one text alone, in characters that can be shown and pasted.
func exactly(text string) string {
	var pattern strings.Builder
	for _, r := range regexp.QuoteMeta(text) {
		if unicode.IsPrint(r) {
			pattern.WriteRune(r)
		} else {
			fmt.Fprintf(&pattern, `\x{%x}`, r)
		}
	}
	return "^" + pattern.String() + "$"
}
