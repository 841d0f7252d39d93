package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"golang.org/x/term"
)

// StandardInput is the path that stands for it.
const StandardInput = "-"

var inputTaken atomic.Bool

// Input is a file of results, open for reading.
type Input struct {
	*os.File
	// Name is what messages call it.
	Name   string
	isCopy bool
}

// NameOf is what messages call a path.
func NameOf(path string) string {
	if path == StandardInput {
		return "standard input"
	}
	return path
}

// Open opens a path. Standard input is copied to a temporary file, up to one byte
// past the caller's limit, so that it can be read twice like any other.
func Open(path string, limit int64) (*Input, error) {
	if path != StandardInput {
		file, err := os.Open(path)
		return &Input{File: file, Name: path}, err
	}
	switch {
	case inputTaken.Swap(true):
		return nil, errors.New("standard input can be read only once; give - for one file, and name the others")
	case term.IsTerminal(int(os.Stdin.Fd())):
		return nil, errors.New("- stands for standard input, which is a terminal; pipe the results in, or name a file")
	}
	file, err := os.CreateTemp("", "orchestrate-input-")
	if err != nil {
		return nil, err
	}
	// Where an open file can be removed, not even a kill leaves it behind.
	input := &Input{File: file, Name: NameOf(path), isCopy: os.Remove(file.Name()) != nil}
	if _, err = io.Copy(file, io.LimitReader(os.Stdin, limit+1)); err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot read standard input: %w", err), input.Close())
	}
	return input, nil
}

// Close also removes a copy.
func (i *Input) Close() error {
	err := i.File.Close()
	if i.isCopy {
		return errors.Join(err, os.Remove(i.File.Name()))
	}
	return err
}
