package goobject

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// The format is that of cmd/internal/goobj in Go's own source. Its magic changes with it.
const magic = "\x00go120ld"

// The blocks of an object, as its header counts them.
const (
	blockDefinitions = 3 + iota
	blockShortHashed
	blockHashed
	blockNamed
	blockNamedReferences
	blockReferenceFlags
	_
	_
	blockRelocationIndex
	blockAuxiliaryIndex
	blockDataIndex
	blockRelocations
	blockAuxiliaries
	blockData
	blockReferenceNames
	blockEnd
)

// What the first half of a reference holds where it names no other package.
const (
	inNamed = 1<<31 - 1 - iota
	inShortHashed
	inHashed
	inRuntime
	inDefinitions
)

const (
	symbolSize, relocationSize, auxiliarySize, referenceNameSize = 21, 23, 9, 16
	auxiliaryFunctionInfo                                        = 1
	memberHeaderSize                                             = 60
)

var errForeign = errors.New("it holds an object of C, or of an unknown version of Go")

// symbol is as the compiler or assembler left it, before any address was filled in.
type symbol struct {
	name string
	// function is false of data. hashed is true of data that the linker knows by its content.
	function, hashed bool
	// shape holds its kind, size and alignment.
	shape, content []byte
	relocations    []relocation
}

type relocation struct {
	// how holds the place, size, kind and addend.
	how []byte
	// target has only a name if it lies in another object.
	target *symbol
}

// readFile gives the symbols that a compiled package defines, with errForeign only those of Go.
func readFile(path string) (symbols []*symbol, err error) {
	archive, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// The file is the toolchain's own, so one check serves for every offset in it.
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("%s is damaged: %v", path, problem)
		}
	}()
	rest, isArchive := bytes.CutPrefix(archive, []byte("!<arch>\n"))
	if !isArchive {
		return nil, errForeign
	}
	var foreign error
	for len(rest) > 0 {
		size, err := strconv.Atoi(strings.TrimSpace(string(rest[48:58])))
		if err != nil {
			return nil, err
		}
		name, member := strings.TrimSpace(string(rest[:16])), rest[memberHeaderSize:memberHeaderSize+size]
		if rest = rest[min(len(rest), memberHeaderSize+size+size%2):]; name == "__.PKGDEF" {
			continue
		}
		start := bytes.Index(member, []byte("\n!\n"+magic))
		if start < 0 || !bytes.HasPrefix(member, []byte("go object ")) {
			foreign = errForeign
			continue
		}
		symbols = append(symbols, object(member[start+3:]).symbols()...)
	}
	return symbols, foreign
}

type object []byte

func number(b []byte, index int) int { return int(binary.LittleEndian.Uint32(b[4*index:])) }

func (o object) offset(block int) int { return number(o[len(magic)+12:], block) }

func (o object) block(block int) []byte { return o[o.offset(block):o.offset(block+1)] }

func (o object) text(reference []byte) string {
	return string(o[number(reference, 1):][:number(reference, 0)])
}

// part gives the items of a block that belong to one symbol.
func (o object) part(index, block, size, symbol int) []byte {
	return o.block(block)[size*number(o.block(index), symbol) : size*number(o.block(index), symbol+1)]
}

func (o object) symbols() []*symbol {
	first := func(block int) int { return (o.offset(block) - o.offset(blockDefinitions)) / symbolSize }
	all := make([]*symbol, first(blockReferenceFlags))
	for i := range all {
		entry := o[o.offset(blockDefinitions)+i*symbolSize:][:symbolSize]
		all[i] = &symbol{name: o.text(entry), hashed: i >= first(blockShortHashed) && i < first(blockNamed)}
		if i < first(blockNamedReferences) {
			all[i].shape, all[i].content = append([]byte{entry[10]}, entry[13:]...), o.part(blockDataIndex, blockData, 1, i)
		}
	}
	others, unknown := map[string]string{}, rand.Text()
	for names := o.block(blockReferenceNames); len(names) > 0; names = names[referenceNameSize:] {
		others[string(names[:8])] = o.text(names[8:])
	}
	own := map[int]int{inDefinitions: 0, inShortHashed: first(blockShortHashed), inHashed: first(blockHashed), inNamed: first(blockNamed)}
	target := func(reference []byte) *symbol {
		where, index := number(reference, 0), number(reference, 1)
		if start, here := own[where]; here {
			return all[start+index]
		} else if where == 0 || where == inRuntime {
			return &symbol{name: fmt.Sprint("builtin ", where, index)}
		}
		// Only debugging information refers to what has no name here. This one equals no other.
		return &symbol{name: cmp.Or(others[string(reference)], unknown)}
	}
	defined := all[:first(blockNamedReferences)]
	for i, s := range defined {
		for items := o.part(blockAuxiliaryIndex, blockAuxiliaries, auxiliarySize, i); len(items) > 0; items = items[auxiliarySize:] {
			s.function = s.function || items[0] == auxiliaryFunctionInfo
		}
		for items := o.part(blockRelocationIndex, blockRelocations, relocationSize, i); len(items) > 0; items = items[relocationSize:] {
			s.relocations = append(s.relocations, relocation{items[:15], target(items[15:relocationSize])})
		}
	}
	return defined
}
