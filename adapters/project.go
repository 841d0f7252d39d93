package adapters

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
)

// BenchmarkFiles lets one revision run the benchmarks of another.
type BenchmarkFiles struct {
	// In picks, of the named files of one folder, those that surely hold benchmarks, and gives the text
	// that the other revision is to get. With a file of the code under test, that would be compared with itself.
	In func(dir string, names []string) map[string][]byte
	// Displace is a pattern, as for path.Match, of further files that they take the place of in their folder.
	Displace string
	// Uncalled is true if listing neither compiles nor calls them, so that only a launch shows whether one works.
	Uncalled bool
}

// FilesLike knows benchmark files by regular expressions for their path, which has slashes, and their content.
func FilesLike(path, content string) *BenchmarkFiles {
	isNamed, holds := regexp.MustCompile(path), regexp.MustCompile(content)
	return &BenchmarkFiles{In: func(dir string, names []string) map[string][]byte {
		found := map[string][]byte{}
		for _, name := range names {
			if path := filepath.Join(dir, name); isNamed.MatchString(filepath.ToSlash(path)) {
				if text, err := os.ReadFile(path); err == nil && holds.Match(text) {
					found[name] = text
				}
			}
		}
		return found
	}}
}

// Project says how a language's projects find their code. The adapters of one language share it.
type Project struct {
	// BuildFiles are patterns, as for path.Match, of the names of files that may lead to code by an
	// absolute path. In a revision's tree, such a path into the checkout is made to lead into that tree.
	BuildFiles []string
	// Leftovers are patterns of the files and folders that its tools leave in a checkout, such as
	// "target". They count as ignored, whether or not git ignores them.
	Leftovers []string
	// RunsAny is true of a language such as the shell's, whose trees are furnished for all the others.
	RunsAny bool
	// Furnish, if set, gives a tree what its code needs and git does not hold. It is not needed
	// where every build fetches what the project declares. It never writes into the checkout.
	Furnish func(ctx context.Context, job Job, world World) (Furnished, error)
}

// ErrNeedsCopy is Furnish's answer for a checkout that it would have to change. It is then given a copy.
var ErrNeedsCopy = errors.New("the checkout must be copied")

// Tree is a folder with the files of one revision.
type Tree struct {
	Root string
	// Files are those that git tracks or would add, from Root and with slashes.
	Files []string
}

// TreeMark ends the name of a file that lies beside the Root of a tree which has no .git.
const TreeMark = ".revision"

// World is a tree to furnish, which may be the user's checkout itself.
type World struct {
	Tree
	Checkout Tree
	// Ignored are the checkout's files and whole folders that are not among its Files.
	Ignored []string
	// Compared holds the checkout and every revision that is measured.
	Compared []Tree
	// Builds is true if a command of the user's runs in the tree, and so may write anywhere in it.
	Builds bool
}

// Furnished is what a runtime needs to live in a furnished tree.
type Furnished struct {
	// Env is added to the runtime's.
	Env map[string]string
	// Shared are folders that every revision may read, even if they lie in the checkout.
	Shared []string
}

// Inner gives a path from Root, if it lies in the tree.
func (t Tree) Inner(path string) (string, bool) {
	inner, err := filepath.Rel(t.Root, path)
	return inner, err == nil && filepath.IsLocal(inner)
}
