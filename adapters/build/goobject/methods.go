package goobject

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"sync"
)

// These follow internal/abi in Go's own source, for 64 bits.
const (
	typeSize, flagsAt, kindAt = 48, 20, 23
	hasMethodTable            = 1
	kindMask, interfaceKind   = 31, 20
	// A table's header and each of its methods have this size. A method has as many relocations as words.
	methodSize, methodWords = 16, 4
)

func (s *symbol) isType() bool {
	return strings.HasPrefix(s.name, "type:") && !strings.HasPrefix(s.name, "type:.") && !s.function && len(s.content) >= typeSize
}

// methodAt spells the method whose name and signature the first two relocations give. It is empty if they do not.
func methodAt(relocations []relocation) string {
	name := relocations[0].target
	if !strings.HasPrefix(name.name, "type:.namedata.") || len(name.content) < 2 || int(name.content[1]) > len(name.content)-2 {
		return ""
	}
	return string(name.content[2:][:name.content[1]]) + " " + relocations[1].target.name
}

func interfaceMethods(symbols []*symbol) (methods []string) {
	for _, s := range symbols {
		if s.isType() && s.content[kindAt]&kindMask == interfaceKind {
			for i := range len(s.relocations) - 1 {
				methods = append(methods, methodAt(s.relocations[i:]))
			}
		}
	}
	return methods
}

// standardMethods holds the interfaceMethods of each archive of the standard library, which all programs share.
var standardMethods sync.Map

// askedFor gives the methods of all interfaces of a program.
func askedFor(own []*symbol, standard []string) (map[string]bool, error) {
	methods := interfaceMethods(own)
	for _, path := range standard {
		read, _ := standardMethods.LoadOrStore(path, sync.OnceValues(func() ([]string, error) {
			symbols, err := readFile(path)
			return interfaceMethods(symbols), err
		}))
		more, err := read.(func() ([]string, error))()
		if err != nil && !errors.Is(err, errForeign) {
			return nil, err
		}
		methods = append(methods, more...)
	}
	asked := map[string]bool{}
	for _, method := range methods {
		asked[method] = true
	}
	return asked, nil
}

// dropUnasked takes out of a type the methods that no interface has, so that adding one changes only what
// calls it. Any other can decide a type assertion without ever running.
func (s *symbol) dropUnasked(asked map[string]bool) {
	if !s.isType() || s.content[flagsAt]&hasMethodTable == 0 {
		return
	}
	for header := typeSize; header+methodSize <= len(s.content); header += 8 {
		count, table := int(binary.LittleEndian.Uint16(s.content[header+4:])), header+number(s.content[header:], 2)
		first := len(s.relocations) - count*methodWords
		if table+count*methodSize != len(s.content) || first < 0 || count > 0 && number(s.relocations[first].how, 0) != table {
			continue
		}
		methods := slices.Clone(s.relocations[first:])
		s.shape, s.content, s.relocations = s.shape[:1], slices.Clone(s.content[:table]), s.relocations[:first]
		clear(s.content[header+4 : header+8]) // The counts.
		for method := range slices.Chunk(methods, methodWords) {
			if name := methodAt(method); name == "" || asked[name] {
				for _, r := range method {
					s.relocations = append(s.relocations, relocation{target: r.target})
				}
			}
		}
		return
	}
}
