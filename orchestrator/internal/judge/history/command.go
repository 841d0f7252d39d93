package history

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/schema"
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
	selection := selectionOf(newer, s)
	if step.Ratio() < 1 {
		return fmt.Sprintf("git switch --detach %.12s && orchestrate run --against %.12s %s", newer.Commit, older.Commit, phrase.Quoted(selection...)), nil
	}
	limitPct := math.Ceil(1000*(step.Ratio()-1)/2) / 10
	return fmt.Sprintf("orchestrate bisect %.12s %.12s %s --max-slowdown %g%%", older.Commit, newer.Commit, phrase.Quoted(selection...), limitPct), nil
}

// selectionOf gives the arguments that measure one series alone.
func selectionOf(report *Report, s *Series) []string {
	targets := []string{report.Suite}
	// The suite that source files stand for is named after them all.
	if files := strings.Fields(report.Suite); !slices.ContainsFunc(files, func(name string) bool { return !sourceFile(name) }) {
		targets = files
	}
	var words []string
	for _, target := range targets {
		if strings.HasPrefix(target, "-") {
			words = append(words, "./"+target)
		} else if target != "orchestrate.yaml" {
			words = append(words, target)
		}
	}
	// The run may have had these from flags. Where it had them from its suite, they do no harm.
	for _, param := range s.Params {
		text := strings.ReplaceAll(param.Text, ",", `\,`)
		if param.Type == schema.TypeString && !strings.Contains(text, `"`) {
			text = `"` + text + `"`
		}
		if s.takesParams {
			words = append(words, "--param", param.Name+"="+text)
		}
	}
	runtime := s.labels
	if runtime.Threads > 0 {
		words, runtime.Threads = append(words, "--threads", strconv.Itoa(runtime.Threads)), 0
	}
	return append(words, "--filter", phrase.Exactly(s.Title()), "--runtime", cmp.Or(labels.Spell(runtime), s.Runtime))
}

func sourceFile(name string) bool {
	return !slices.Contains([]string{"", ".", ".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}
