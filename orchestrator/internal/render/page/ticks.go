package page

import (
	"maps"
	"slices"
	"unicode/utf8"
)

// Plots stretch, so labels are spaced for the least room that the style sheet gives them, in pixels.
const (
	leastChartWidth = 200
	leastTrackWidth = 270
	letterWidth     = 7.2
	lineHeight      = 15
	// longestLevel is the most letters of a label that lies under its tick without passing the plot's edge.
	longestLevel = 8
)

func letters(t tick) int { return utf8.RuneCountInString(t.Label) }

// Letters tells the style sheet how much room the labels need.
func (a *axis) Letters() (most int) {
	for _, t := range a.Ticks {
		most = max(most, letters(t))
	}
	return most
}

func levelRoom(t tick) float64 { return float64(letters(t)+1) * letterWidth }
func uprightRoom(tick) float64 { return lineHeight }

// spaced leaves out the ticks whose labels would touch, but keeps the two ends where it can.
func spaced(ticks []tick, width float64, room func(tick) float64) []tick {
	touch := func(a, b tick) bool { return float64(b.At-a.At)*width/100 < (room(a)+room(b))/2 }
	var kept []tick
	for i, t := range ticks {
		for i == len(ticks)-1 && len(kept) > 1 && touch(kept[len(kept)-1], t) {
			kept = kept[:len(kept)-1]
		}
		if len(kept) == 0 || !touch(kept[len(kept)-1], t) {
			kept = append(kept, t)
		}
	}
	return kept
}

// levelTicks gives as many round values as fit side by side.
func (a *axis) levelTicks(most int, width float64) []tick {
	for ; most > 2; most-- {
		if ticks := a.ticks(most); len(ticks) > 1 && len(spaced(ticks, width, levelRoom)) == len(ticks) {
			return ticks
		}
	}
	return spaced(a.ticks(4), width, levelRoom)
}

// placeTicks turns marks upright if they are long, or if that shows all of them and lying level does not.
func (a *axis) placeTicks(most int, width float64) {
	if len(a.marks) == 0 {
		a.Ticks = a.levelTicks(most, width)
		return
	}
	for _, value := range slices.Sorted(maps.Keys(a.marks)) {
		a.Ticks = append(a.Ticks, tick{a.At(value), shortened(a.marks[value])})
	}
	level, turned := spaced(a.Ticks, width, levelRoom), spaced(a.Ticks, width, uprightRoom)
	a.Upright = a.Letters() > longestLevel || len(level) < len(a.Ticks) && len(turned) == len(a.Ticks)
	if a.Ticks = level; a.Upright {
		a.Ticks = turned
	}
}

// shortened keeps the end of a long name, where files differ.
func shortened(text string) string {
	const most = 24
	if runes := []rune(text); len(runes) > most {
		return string(slices.Concat(runes[:7], []rune("…"), runes[len(runes)-(most-8):]))
	}
	return text
}
