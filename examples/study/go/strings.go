package study

import (
	"bytes"
	"strconv"
)

const builderLimit = 1000

// Strings stores each new string, so that it has to be made.
type Strings struct {
	words        []string
	suffix, text string
	// Unlike a strings.Builder, a buffer keeps its memory when it is reset.
	builder bytes.Buffer
	turn    int
}

func NewStrings() *Strings {
	return &Strings{words: []string{"bench", "land"}, suffix: "mark"}
}

func Assign(state *Strings) int {
	state.text = state.nextWord()
	return len(state.text)
}

func Concat(state *Strings) int {
	state.text = state.nextWord() + state.suffix
	return len(state.text)
}

func Append(state *Strings) int {
	if state.builder.Len() == builderLimit {
		state.builder.Reset()
	}
	state.builder.WriteString(state.suffix)
	return state.builder.Len()
}

// Format cycles through more seven-digit numbers than a runtime caches, and returns the last digit.
func Format(state *Strings) int {
	state.turn++
	state.text = strconv.Itoa(1_000_000 + state.turn&0xFFFFF)
	return int(state.text[6] - '0')
}

func (s *Strings) nextWord() string {
	word := s.words[s.turn&1]
	s.turn++
	return word
}
