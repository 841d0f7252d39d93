package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// mostReaders bounds how many reports are in memory at once.
const mostReaders = 4

// file may hold results.
type file struct {
	path string
	name string
	// named is false for one that was only found in a folder, and so may be anything.
	named bool
	// once is true for a pipe, which cannot be read again in another way.
	once bool
}

// find lists files as they are named, and those within a folder by their names, with
// run2 before run10. It passes over what is hidden, and lists no file twice.
func find(paths []string) ([]file, error) {
	var files []file
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		within := []file{{path: path, name: path, named: true, once: !info.Mode().IsRegular()}}
		if info.IsDir() {
			if within, err = filesIn(path); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
		}
		files = append(files, within...)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(f file) bool {
		path, _ := filepath.Abs(f.path)
		repeated := seen[path]
		seen[path] = true
		return repeated
	}), nil
}

func filesIn(folder string) ([]file, error) {
	var files []file
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path := filepath.Join(folder, name)
		if name != "." && strings.HasPrefix(entry.Name(), ".") {
			if entry.IsDir() {
				return fs.SkipDir
			}
		} else if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			files = append(files, file{path: path, name: name})
		}
		return nil
	})
	order := collate.New(language.Und, collate.Numeric)
	slices.SortStableFunc(files, func(a, b file) int { return order.CompareString(a.name, b.name) })
	return files, err
}

// Read adds files and folders, and builds their history. It decodes no sample of a
// stored report. convert must load any other file, with its analysis.
func (b *Builder) Read(ctx context.Context, paths []string, convert func(path string) (*schema.Report, error)) (*History, error) {
	files, err := find(paths)
	if err != nil {
		return nil, err
	}
	var read, leftOut []string
	for batch := range slices.Chunk(files, min(runtime.GOMAXPROCS(0), mostReaders)) {
		reports, errs := make([]*schema.Report, len(batch)), make([]error, len(batch))
		var readers sync.WaitGroup
		for i, file := range batch {
			if !file.once {
				readers.Go(func() { reports[i], errs[i] = store.ReadSummaries(file.path) })
			}
		}
		readers.Wait()
		for i, file := range batch {
			report, err := reports[i], errs[i]
			if file.once || errors.Is(err, store.ErrNotReport) {
				if report, err = convert(file.path); err != nil && !file.named {
					leftOut = append(leftOut, err.Error())
					continue
				}
			}
			if err = errors.Join(err, ctx.Err()); err != nil {
				return nil, err
			}
			b.Add(file.name, report)
			read = append(read, file.path)
		}
	}
	h := b.Build()
	h.Paths, h.LeftOut = read, leftOut
	return h, nil
}
