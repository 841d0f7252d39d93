package store

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile gives path the content that write produces, or leaves it as it was.
// A symbolic link is followed. A device or pipe is written in place.
func WriteFile(path string, write func(io.Writer) error) error {
	return cannotWrite(path, writeFile(path, func(file *os.File) error {
		buffer := bufio.NewWriterSize(file, 64<<10)
		if err := write(buffer); err != nil {
			return err
		}
		return buffer.Flush()
	}))
}

func writeFile(path string, fill func(*os.File) error) error {
	if stream := ownStream(path); stream != nil {
		return fill(stream)
	}
	if isStream(path) {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fill(file), file.Close())
	}
	target, err := replaceable(path)
	if err != nil {
		return err
	}
	return replace(target, fill)
}

// CheckWritable says whether WriteFile could succeed now. It changes nothing.
func CheckWritable(path string) error {
	if isStream(path) {
		return nil // Opening and closing a pipe would end its reader.
	}
	target, err := replaceable(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	errProbed := errors.New("probed")
	err = replace(target, func(file *os.File) error {
		// A full disk still lets an empty file be made.
		if _, err := file.WriteString("\n"); err != nil {
			return err
		}
		return errProbed
	})
	if errors.Is(err, errProbed) {
		return nil
	}
	return cannotWrite(path, err)
}

// ownStream finds standard output or error under any name, such as /dev/stdout,
// even when the shell has pointed it at an ordinary file.
func ownStream(path string) *os.File {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(info, own) {
			return stream
		}
	}
	return nil
}

// isStream is true for what can be written to but must not be replaced.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || ownStream(path) != nil)
}

// replaceable follows links, even to a file that does not exist yet, and refuses
// a folder or a read-only file, which a rename would not respect.
func replaceable(path string) (string, error) {
	if path == "" {
		return "", errors.New("the file name is empty")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	for { // A cycle of links has failed to open above.
		folder, name := filepath.Split(path)
		if folder, err = filepath.EvalSymlinks(folder + "."); errors.Is(err, fs.ErrNotExist) {
			return "", errors.New("its folder does not exist")
		} else if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // It is not a link.
		}
		if path = link; !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link
		}
	}
}

// cannotWrite names the user's path rather than a temporary one.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
