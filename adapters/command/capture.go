package command

import (
	"io"
	"os"
)

// capture receives one of a command's streams. It is a file because a pipe would
// need a reader, which would compete with the command while it is timed.
type capture struct{ file *os.File }

func newCapture() (capture, error) {
	file, err := os.CreateTemp("", "orchestrate-output-")
	return capture{file}, err
}

func (c capture) size() int64 {
	size, _ := c.file.Seek(0, io.SeekEnd) // An open, regular file can always seek.
	return size
}

func (c capture) content() *io.SectionReader { return io.NewSectionReader(c.file, 0, c.size()) }

func (c capture) clear() error {
	if c.size() == 0 {
		return nil
	}
	return c.file.Truncate(0)
}

func (c capture) close() {
	if c.file != nil {
		// The content is no longer wanted, and the name is usually gone already.
		_, _ = c.file.Close(), os.Remove(c.file.Name())
	}
}
