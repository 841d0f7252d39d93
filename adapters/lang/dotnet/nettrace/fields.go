package nettrace

import (
	"encoding/binary"
	"unicode/utf16"
)

// Fields reads packed values in order. Past the end it gives zeros, and Err says so.
type Fields struct {
	rest []byte
	cut  bool
}

// Err reports whether more was read than there is.
func (f *Fields) Err() error {
	if f.cut {
		return errCut
	}
	return nil
}

// Skip passes over a number of bytes.
func (f *Fields) Skip(size int) { f.take(size) }

// Uint32 reads four bytes.
func (f *Fields) Uint32() uint32 { return uint32(f.number(4)) }

// Uint64 reads eight bytes.
func (f *Fields) Uint64() uint64 { return f.number(8) }

// Text reads UTF-16 up to a zero.
func (f *Fields) Text() string {
	var units []uint16
	for unit := f.uint16(); unit != 0; unit = f.uint16() {
		units = append(units, unit)
	}
	return string(utf16.Decode(units))
}

func (f *Fields) byte() byte { return byte(f.number(1)) }

func (f *Fields) uint16() uint16 { return uint16(f.number(2)) }

func (f *Fields) number(size int) uint64 {
	var wide [8]byte
	copy(wide[:], f.take(size))
	return binary.LittleEndian.Uint64(wide[:])
}

func (f *Fields) varint() uint64 {
	value, size := binary.Uvarint(f.rest)
	if size <= 0 {
		size = -1
	}
	f.Skip(size)
	return value
}

func (f *Fields) skipVarints(count int) {
	for range count {
		f.varint()
	}
}

func (f *Fields) take(size int) []byte {
	if size < 0 || size > len(f.rest) {
		f.rest, f.cut = nil, true
		return nil
	}
	taken := f.rest[:size]
	f.rest = f.rest[size:]
	return taken
}
