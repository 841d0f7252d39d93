package phrase

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxListed is the number of choices that a message spells out.
const maxListed = 40

// Suggest ends a message about a word that is not among the choices: with the
// one that was probably meant, or else with all of them.
func Suggest(word string, choices []string) string {
	if near, ok := Nearest(word, choices); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(choices) == 0 {
		return "there is nothing to choose from"
	}
	return "the choices are " + Abridge(choices, maxListed)
}

// Nearest finds the choice that is within a few slips of word.
func Nearest(word string, choices []string) (best string, ok bool) {
	const longestWord = 256
	if len(word) > longestWord {
		return "", false
	}
	allowed := min(3, (len(word)+2)/3)
	for _, choice := range choices {
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(choice)); distance <= allowed {
			best, ok, allowed = choice, true, distance-1
		}
	}
	return best, ok
}
