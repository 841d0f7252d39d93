package native

import (
	"bytes"
	"cmp"
	"context"
	"debug/elf"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

const (
	linkFile      = "link.json"
	functionsFile = "functions"
	inputsFolder  = "inputs"
	// The gaps of a layout are multiples of the usual alignment of a function. They move
	// all code within a page, and each function within a cache line.
	alignment, cacheLine, page = 16, 64, 4096
)

var (
	sharedLibrary = regexp.MustCompile(`\.so(\.\d+)*$`)
	plainSymbol   = regexp.MustCompile(`^[\w.$]+$`)
)

// link is a linker's command without its output. It runs in the folder that keeps its inputs.
type link []string

// keepLink copies the inputs that lie in the build's output, and makes the command name the copies.
func keepLink(linked Linked, dir string) (link, error) {
	var kept link
	for i := 0; i < len(linked.Command); i++ {
		word, flag := linked.Command[i], ""
		if word == "-o" {
			i++
			continue
		} else if strings.HasPrefix(word, "-Wl,--dependency-file=") {
			continue
		} else if folder, joined := strings.CutPrefix(word, "-L"); joined && folder != "" {
			word, flag = folder, "-L"
		}
		path := linked.path(word)
		var err error
		holds := func(folder string) bool { return strings.HasPrefix(path, folder+"/") }
		if len(kept) > 0 && walk.Exists(path) && slices.ContainsFunc(linked.Outputs, holds) {
			word = filepath.Join(inputsFolder, fmt.Sprint(len(kept)), filepath.Base(path))
			err = keepInput(path, filepath.Join(dir, word))
		} else if walk.Exists(path) && (flag != "" || strings.Contains(word, "/")) {
			word = path
		}
		if err != nil {
			return nil, err
		}
		kept = append(kept, flag+word)
	}
	text, _ := json.Marshal(kept)
	return kept, os.WriteFile(filepath.Join(dir, linkFile), text, 0o600)
}

// keepInput takes a file, or the libraries of a folder that the linker searches.
func keepInput(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o750); err != nil {
		return err
	}
	if walk.IsDir(from) {
		entries, err := os.ReadDir(from)
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".a" || sharedLibrary.MatchString(entry.Name()) {
				err = errors.Join(err, keepInput(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())))
			}
		}
		return err
	}
	// rustc replaces a library and never rewrites one, so a second name for it is as good as a copy.
	if filepath.Ext(from) == ".rlib" && os.Link(from, to) == nil {
		return nil
	}
	return copyFile(from, to)
}

func readLink(dir string) (*link, error) {
	text, err := os.ReadFile(filepath.Join(dir, linkFile))
	kept := new(link)
	return kept, cmp.Or(err, json.Unmarshal(text, kept))
}

// SharedLibraries are the files of those that the command names, which may change while the executable does not.
func (l Linked) SharedLibraries() (paths []string) {
	for _, word := range l.Command {
		if sharedLibrary.MatchString(word) && !strings.HasPrefix(word, "-") {
			paths = append(paths, l.path(word))
		}
	}
	return paths
}

func (l Linked) path(word string) string {
	if filepath.IsAbs(word) {
		return word
	}
	return filepath.Join(l.Dir, word)
}

// sharedLibraries are those that the project builds itself.
func (l link) sharedLibraries(dir string) (paths []string) {
	for _, word := range l {
		if strings.HasPrefix(word, inputsFolder) && sharedLibrary.MatchString(word) {
			paths = append(paths, filepath.Join(dir, word))
		}
	}
	return paths
}

func (l link) run(ctx context.Context, dir, output string, flags ...string) error {
	_, err := cache.Compiler{Path: l[0], Args: slices.Concat(l[1:], flags, []string{"-o", output}), Dir: dir}.Run(ctx)
	return err
}

// keepFunctions writes the names of an executable's functions, in their order. One that was stripped has none.
func keepFunctions(executable, dir string) error {
	file, err := elf.Open(executable)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	symbols, _ := file.Symbols()
	slices.SortStableFunc(symbols, func(a, b elf.Symbol) int { return cmp.Compare(a.Value, b.Value) })
	var names bytes.Buffer
	for _, symbol := range symbols {
		if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC && symbol.Size > 0 && plainSymbol.MatchString(symbol.Name) {
			names.WriteString(symbol.Name + "\n")
		}
	}
	return os.WriteFile(filepath.Join(dir, functionsFile), names.Bytes(), 0o600)
}

// layoutScript puts a random gap before each function, and keeps their order, which the
// compiler chose with care. Both GNU ld and LLD add such a script to their own.
func layoutScript(dir string, seed int) ([]byte, error) {
	text, err := os.ReadFile(filepath.Join(dir, functionsFile))
	if len(text) == 0 {
		return nil, cmp.Or(err, errors.New("the program has no symbols"))
	}
	names := strings.Fields(string(text))
	random := rand.New(rand.NewPCG(uint64(seed), uint64(len(names))))
	script := fmt.Appendf(nil, "SECTIONS { .text.layout : {\n. += %d;\n", alignment*random.IntN(page/alignment))
	for _, name := range names {
		script = fmt.Appendf(script, ". += %d; *(\".text.%s\")\n", alignment*random.IntN(cacheLine/alignment), name)
	}
	return append(script, "} } INSERT BEFORE .text;\n"...), nil
}
