package jvm

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Contents lists the files of a jar or a folder of classes, each with a sum that no comment or date changes.
func Contents(files fs.FS) (entries []string, err error) {
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "META-INF/maven/") {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if strings.HasSuffix(name, ".class") {
			content = WithoutLines(content)
		}
		entries = append(entries, fmt.Sprintf("%q %x", name, sha256.Sum256(content)))
		return err
	})
	return entries, err
}

// constantSizes are by tag, as in section 4.4 of the JVM's specification. Tag 1 is text, with its length first.
var constantSizes = map[int]int{3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}

// classReader goes through a class file. Past the end it is broken, and gives zeros.
type classReader struct {
	rest   []byte
	broken bool
	texts  map[int]string
}

func (r *classReader) take(n int) []byte {
	if r.broken = r.broken || n > len(r.rest); r.broken {
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *classReader) number(size int) int {
	var padded [4]byte
	copy(padded[4-size:], r.take(size))
	return int(binary.BigEndian.Uint32(padded[:]))
}

// WithoutLines blanks the tables of line numbers, which is all that a comment changes in a class.
// What it cannot read it gives back as it is.
func WithoutLines(class []byte) []byte {
	blanked := slices.Clone(class)
	r := &classReader{rest: blanked, texts: map[int]string{}}
	r.take(8)
	for i, count := 1, r.number(2); i < count; i++ {
		switch tag := r.number(1); tag {
		case 1:
			r.texts[i] = string(r.take(r.number(2)))
		case 5, 6:
			i++ // These take two places.
			fallthrough
		default:
			r.take(constantSizes[tag])
			r.broken = r.broken || constantSizes[tag] == 0
		}
	}
	r.take(6)
	r.take(2 * r.number(2))
	for range 2 { // The fields, then the methods.
		for range r.number(2) {
			r.take(6)
			r.attributes()
		}
	}
	if r.attributes(); r.broken || len(r.rest) > 0 {
		return class
	}
	return blanked
}

func (r *classReader) attributes() {
	for range r.number(2) {
		switch name, length := r.texts[r.number(2)], r.number(4); name {
		case "Code":
			r.take(4)
			r.take(r.number(4))
			r.take(8 * r.number(2))
			r.attributes()
		case "LineNumberTable":
			clear(r.take(length))
		default:
			r.take(length)
		}
	}
}
