package gobuild

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/mod/modfile"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// Project serves the adapters of Go.
var Project = &adapters.Project{BuildFiles: []string{"go.mod", "go.work"}, Leftovers: []string{"go.work", "go.work.sum", "*.test"}, Furnish: furnish}

// furnish gives a tree the workspace that the checkout has outside git, and lets it find the
// modules that lie beside the repository.
func furnish(_ context.Context, job adapters.Job, world adapters.World) (furnished adapters.Furnished, err error) {
	if world.Root == world.Checkout.Root {
		return furnished, nil
	}
	files := map[string]string{} // The original of each, by its place in the tree.
	for _, name := range world.Ignored {
		if path.Base(name) == "go.work" {
			files[filepath.Join(world.Root, name)] = filepath.Join(world.Checkout.Root, name)
		}
	}
	if named := job.Runtime.Env["GOWORK"] + os.Getenv("GOWORK"); named == "" {
		if above := walk.Nearest(world.Checkout.Root, "go.work"); len(above) > 0 && filepath.Dir(above[0]) != world.Checkout.Root {
			files[filepath.Join(world.Root, "go.work")] = above[0]
		}
	} else if _, inside := world.Checkout.Inner(named); walk.IsFile(named) && !inside {
		furnished.Env = map[string]string{"GOWORK": world.Root + ".work"}
		files[world.Root+".work"] = named
	}
	for place, original := range files {
		if !walk.Exists(place) && walk.IsDir(filepath.Dir(place)) {
			sums, _ := os.ReadFile(original + ".sum") // Most have none.
			err = errors.Join(err, os.WriteFile(place+".sum", sums, 0o600), transplant(world, original, original, place))
		}
	}
	for _, name := range world.Files {
		if place := filepath.Join(world.Root, name); slices.Contains([]string{"go.mod", "go.work"}, path.Base(name)) {
			err = errors.Join(err, transplant(world, place, filepath.Join(world.Checkout.Root, name), place))
		}
	}
	return furnished, err
}

// transplant writes the go.mod or go.work in source to place. Its paths were meant for a file at original.
func transplant(world adapters.World, source, original, place string) error {
	text, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	file, err := modfile.ParseLax(source, text, nil)
	if err != nil {
		return nil // The go command will say what is wrong, if it reads the file at all.
	}
	changed := source != place
	for _, line := range linesOf(file.Syntax) {
		last := &line.Token[len(line.Token)-1]
		target, moved := whereIn(world, *last, original, place)
		if changed = changed || moved; moved {
			*last = modfile.AutoQuote(target)
		}
		// A module that the revision does not have yet would stop every build.
		if source != place && target != "" && !walk.Exists(filepath.Join(target, "go.mod")) {
			line.Token = nil
		}
	}
	if !changed {
		return nil
	}
	file.Syntax.Cleanup()
	return errors.Join(os.RemoveAll(place), os.WriteFile(place, modfile.Format(file.Syntax), 0o600))
}

// whereIn gives the folder that a word must mean in the tree, and whether it leads elsewhere from place.
func whereIn(world adapters.World, word, original, place string) (target string, moved bool) {
	if unquoted, err := strconv.Unquote(word); err == nil {
		word = unquoted
	}
	if !modfile.IsDirectoryPath(word) {
		return "", false
	}
	from := func(file string) string {
		if filepath.IsAbs(word) {
			return filepath.Clean(word)
		}
		return filepath.Join(filepath.Dir(file), word)
	}
	target = from(original)
	if _, there := world.Inner(target); !there {
		if inner, inside := world.Checkout.Inner(target); inside {
			target = filepath.Join(world.Root, inner)
		}
	}
	return target, target != from(place)
}

func linesOf(file *modfile.FileSyntax) (lines []*modfile.Line) {
	for _, statement := range file.Stmt {
		switch s := statement.(type) {
		case *modfile.Line:
			lines = append(lines, s)
		case *modfile.LineBlock:
			lines = append(lines, s.Line...)
		}
	}
	return lines
}
