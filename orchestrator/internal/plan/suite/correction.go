package suite

import (
	"fmt"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
)

// Correction is a mistake on the command line, with the change that would mend it.
type Correction struct {
	error
	// Right takes the place of the argument Wrong. Without Wrong it is added, and
	// without Right a flag goes with its value.
	Wrong string
	Right []string
}

// Correct attaches a change to an error.
func Correct(err error, wrong string, right ...string) error {
	return &Correction{err, wrong, right}
}

// notAmong ends a message about a word of an argument with the choice that was probably
// meant, or else with all of them.
func notAmong(message, word, argument string, choices []string) error {
	return CorrectToNearest(fmt.Errorf("%s %q; %s", message, word, phrase.Suggest(word, choices)), word, argument, choices)
}

// CorrectToNearest attaches the choice that a word of an argument was probably meant to be, if one is near.
func CorrectToNearest(err error, word, argument string, choices []string) error {
	if near, found := phrase.Nearest(word, choices); found {
		return Correct(err, argument, strings.Replace(argument, word, near, 1))
	}
	return err
}
