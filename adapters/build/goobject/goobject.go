// Package goobject gives each function and variable of a Go program a sum that is free of
// its address, its line numbers and its neighbours. It is not an API.
//
// It reads the objects that the linker read, from Go's own cache. There a function is its
// final machine code, with what was inlined, every constant and every field's offset, and
// it names all that it refers to. So no kind of edit needs a rule of its own.
package goobject

import (
	"bytes"
	"crypto/sha256"
	"debug/elf"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

var (
	// numbered data is named by a count that any edit of its package can shift.
	numbered        = regexp.MustCompile(`\.\.(stmp_|typeAssert\.|interfaceSwitch\.|gobytes\.)\d+$`)
	outsideStandard = regexp.MustCompile(`^(main\.|[\w-]+(\.[\w-]+)+/)`)
	initialiser     = regexp.MustCompile(`\.init(\.\d+)?$`)
)

// Read divides an executable that was linked from these archives and those of the standard library.
// Of the latter it tells only which packages are initialised.
func Read(executable string, archives, standard []string) (*adapters.Code, error) {
	var all []*symbol
	for _, path := range archives {
		symbols, err := readFile(path)
		if err != nil {
			return nil, err
		}
		all = append(all, symbols...)
	}
	asked, err := askedFor(all, standard)
	if err != nil {
		return nil, err
	}
	t := table{byName: map[string][]*symbol{}, summaries: map[*symbol]adapters.Symbol{}}
	for _, s := range all {
		s.dropUnasked(asked)
		t.byName[linked(s.name)] = append(t.byName[linked(s.name)], s)
	}
	code := &adapters.Code{Entries: map[uint64]string{}, Symbols: map[string]adapters.Symbol{}}
	for name, copies := range t.byName {
		if copies = slices.DeleteFunc(slices.Clone(copies), anonymous); len(copies) > 0 {
			code.Symbols[name] = t.merge(copies)
		}
	}
	return code, addEntries(code, executable)
}

// linked is the name in the executable's table of symbols.
func linked(name string) string { return strings.ReplaceAll(name, "·", ".") }

// anonymous data counts by its content, as a part of whatever refers to it.
func anonymous(s *symbol) bool {
	return !s.function && (s.hashed || s.name == "" || strings.Contains(s.name, "..") && numbered.MatchString(s.name))
}

type table struct {
	byName    map[string][]*symbol
	summaries map[*symbol]adapters.Symbol
}

// merge covers all that have one name, such as a function and its wrapper for assembly,
// or the copies of a generic function in several packages.
func (t table) merge(copies []*symbol) (merged adapters.Symbol) {
	var sums [][]byte
	for _, s := range copies {
		one := t.summary(s)
		sums, merged.Uses = append(sums, one.Sum[:]), append(merged.Uses, one.Uses...)
	}
	slices.SortFunc(sums, bytes.Compare)
	merged.Sum = sha256.Sum256(bytes.Join(slices.CompactFunc(sums, bytes.Equal), nil))
	return merged
}

func (t table) summary(s *symbol) adapters.Symbol {
	summary, known := t.summaries[s]
	if known {
		return summary
	}
	t.summaries[s] = summary // It may lead back to itself.
	sum := sha256.New()
	sum.Write(s.shape)
	fmt.Fprint(sum, len(s.content), ":")
	sum.Write(s.content)
	for _, r := range s.relocations {
		sum.Write(r.how)
		name, copies := linked(r.target.name), []*symbol{r.target}
		if r.target.shape == nil && t.byName[name] != nil {
			copies = t.byName[name]
		}
		if anonymous(copies[0]) && copies[0].shape != nil {
			part := t.merge(copies)
			sum.Write(part.Sum[:])
			summary.Uses = append(summary.Uses, part.Uses...)
			continue
		}
		fmt.Fprint(sum, len(name), ":", name)
		// A type lists all its methods, and a table all its handlers. Those count only if they run.
		if s.function || !copies[0].function {
			summary.Uses = append(summary.Uses, name)
		}
	}
	sum.Sum(summary.Sum[:0])
	slices.Sort(summary.Uses)
	summary.Uses = slices.Compact(summary.Uses)
	t.summaries[s] = summary
	return summary
}

func addEntries(code *adapters.Code, executable string) error {
	file, err := elf.Open(executable)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if file.Type != elf.ET_EXEC {
		return errors.New("its addresses are chosen when it starts")
	}
	symbols, err := file.Symbols()
	for _, s := range symbols {
		if elf.ST_TYPE(s.Info) != elf.STT_FUNC || s.Size == 0 {
			continue
		}
		name := strings.TrimSuffix(strings.TrimSuffix(s.Name, ".abi0"), ".abiinternal")
		if _, own := code.Symbols[name]; own {
			code.Entries[s.Value] = name
		} else if initialiser.MatchString(name) {
			code.Entries[s.Value], code.Symbols[name] = name, adapters.Symbol{}
		} else if outsideStandard.MatchString(name) {
			return fmt.Errorf("its objects lack the function %s", name)
		}
	}
	return err
}
