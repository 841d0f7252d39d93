package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// lineIndex remembers where the lines of a stream end, so that its text need not be kept.
type lineIndex struct {
	// ends holds the offset of each line feed. The size limit lets it fit 32 bits.
	ends   []int32
	length int
}

func (l *lineIndex) Write(text []byte) (int, error) {
	for line := range bytes.Lines(text) {
		if l.length += len(line); line[len(line)-1] == '\n' {
			l.ends = append(l.ends, int32(l.length-1))
		}
	}
	return len(text), nil
}

func (l *lineIndex) lineAt(offset int64) int {
	before, _ := slices.BinarySearch(l.ends, int32(offset))
	return before + 1
}

// locate words a decoding error for someone who has the file open in an editor.
func (l *lineIndex) locate(name string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s is cut short; copy it again from where it was written", name)
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("%s:%d: not valid JSON: %w", name, l.lineAt(syntax.ByteOffset), syntax.Err)
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("%s:%d: the value at %q is of the wrong type or out of range; expected %v",
			name, l.lineAt(meaning.ByteOffset), meaning.JSONPointer, meaning.GoType)
	}
	return fmt.Errorf("%s: %w", name, err)
}
