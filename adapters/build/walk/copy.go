package walk

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// CopyFiles copies the named files of one folder to another.
func CopyFiles(from, to string, names []string) error {
	for _, name := range names {
		if err := Copy(filepath.Join(from, name), filepath.Join(to, name), false); err != nil {
			return err
		}
	}
	return nil
}

// Copy copies a file, a link or a whole folder to a place that is free. With share, files are
// hard links where they can be. That is quicker, but what is written to one shows in both.
func Copy(from, to string, share bool) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		switch place := to + path[len(from):]; {
		case err != nil:
			return err
		case entry.IsDir():
			return os.Mkdir(place, 0o755)
		case !entry.Type().IsRegular():
			if target, err := os.Readlink(path); err == nil {
				return os.Symlink(target, place)
			}
			return nil // A socket or the like.
		case share && os.Link(path, place) == nil:
			return nil
		default:
			return CopyFile(path, place)
		}
	})
}

// CopyFile copies a file, or the one that a link leads to, to a place that is free.
func CopyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// SameContent is false if either file cannot be read.
func SameContent(a, b string) bool {
	first, firstErr := os.ReadFile(a)
	second, secondErr := os.ReadFile(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

// Sum gives a file's SHA-256 and its size.
func Sum(path string) (sum [sha256.Size]byte, size int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return sum, 0, err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	size, err = io.Copy(hash, file)
	return [sha256.Size]byte(hash.Sum(nil)), size, err
}

// Resolved is a path without links, or as it is if it leads nowhere.
func Resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
