package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// Key collects everything that a build reads. Whatever is left out of it can
// change without a rebuild, and the old program would then be measured.
type Key struct {
	kind string
	hash hash.Hash
	err  error
	read []readFile
}

// NewKey starts a key. The kind, such as "java", begins the name of the cache
// entry; texts are as for Text.
func NewKey(kind string, texts ...string) *Key {
	key := &Key{kind: kind, hash: sha256.New()}
	return key.Text(kind, runtime.GOOS, runtime.GOARCH).Text(texts...)
}

// Text adds toolchain versions, flags, generated source and the like.
func (k *Key) Text(texts ...string) *Key {
	for _, text := range texts {
		_, _ = fmt.Fprintf(k.hash, "%d:%s", len(text), text)
	}
	return k
}

// Files adds the names and contents of files, and of all that lies in folders.
// Where they are is left out, so that a moved checkout keeps its digest.
func (k *Key) Files(paths ...string) *Key {
	for _, path := range paths {
		if k.err == nil {
			k.err = k.add(path, nil)
		}
	}
	return k
}

// Digest is the key's SHA-256, or the first error from reading its files.
func (k *Key) Digest() (string, error) {
	return hex.EncodeToString(k.hash.Sum(nil)), k.err
}

// add follows links, as compilers do, except those back to one of parents.
func (k *Key) add(path string, parents []os.FileInfo) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.Mode().IsRegular():
		return k.addFile(path, info)
	case !info.IsDir(), slices.ContainsFunc(parents, func(parent os.FileInfo) bool { return os.SameFile(parent, info) }):
		return nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	k.Text("folder")
	for _, entry := range entries {
		k.Text(entry.Name())
		// A dangling link is not read by a build that succeeds.
		if err := k.add(filepath.Join(path, entry.Name()), append(parents, info)); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	k.Text("end")
	return nil
}

func (k *Key) addFile(path string, info os.FileInfo) error {
	sum, _, err := walk.Sum(path)
	k.Text("file", filepath.Base(path), string(sum[:]))
	k.read = append(k.read, readFile{path, info, sum})
	return err
}
