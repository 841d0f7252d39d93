package history

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
)

var commitHash = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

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
	selection = append(selection, "--filter", phrase.Exactly(s.Title()), "--runtime", s.Runtime)
	if step.Ratio() < 1 {
		return fmt.Sprintf("git switch --detach %.12s && orchestrate run --against %.12s %s", newer.Commit, older.Commit, phrase.Quoted(selection...)), nil
	}
	limitPct := math.Ceil(1000*(step.Ratio()-1)/2) / 10
	return fmt.Sprintf("orchestrate bisect %.12s %.12s %s --max-slowdown %g%%", older.Commit, newer.Commit, phrase.Quoted(selection...), limitPct), nil
}
