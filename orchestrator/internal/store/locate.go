package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/orchestrate/orchestrate/schema/jsonstream"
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
	fault, located := errors.AsType[*jsonstream.Error](err)
	switch {
	case !located:
		return fmt.Errorf("%s: %w", name, err)
	case fault.Syntax != nil:
		return fmt.Errorf("%s:%d: not valid JSON: %w", name, l.lineAt(fault.Offset), fault.Syntax)
	}
	return fmt.Errorf("%s:%d: the value at %q is of the wrong type or out of range; expected %v",
		name, l.lineAt(fault.Offset), fault.Pointer, fault.Expected)
}
