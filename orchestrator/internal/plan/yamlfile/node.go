package yamlfile

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
)

const (
	tagString = "!!str"
	tagNull   = "!!null"
	tagMerge  = "!!merge"
)

// Node is a value in a file, with its position. The zero Node is absent. As a
// struct field it keeps a value undecoded, for keys whose shape varies.
type Node struct {
	source *source
	raw    *yaml.Node
	// key is what the value stands under, for messages.
	key string
}

// Entry is one key of a mapping with its value.
type Entry struct {
	Key string
	// At is the key's own position, for errors about it.
	At    Node
	Value Node
}

func (n Node) child(raw *yaml.Node, key string) Node {
	if raw.Kind == yaml.AliasNode {
		raw = raw.Alias
	}
	return Node{source: n.source, raw: raw, key: key}
}

// Present is false for a key that is missing or has no value.
func (n Node) Present() bool { return n.raw != nil && n.raw.ShortTag() != tagNull }

// IsMapping reports whether the value has keys.
func (n Node) IsMapping() bool { return n.raw != nil && n.raw.Kind == yaml.MappingNode }

// IsList reports whether the value is written as a list.
func (n Node) IsList() bool { return n.raw != nil && n.raw.Kind == yaml.SequenceNode }

// Dir is the absolute folder of the file.
func (n Node) Dir() string { return n.source.dir }

// FileContent is the whole file, as it was read.
func (n Node) FileContent() []byte { return n.source.content }

// Unbuilt returns the same value, in which a path need not exist yet.
func (n Node) Unbuilt() Node {
	n.source = new(*n.source)
	n.source.unbuilt = true
	return n
}

// Errorf makes an error that begins with the value's file and line.
func (n Node) Errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if n.raw == nil || n.raw.Line == 0 {
		return err
	}
	return fmt.Errorf("%s:%d: %w", n.source.name, n.raw.Line, err)
}

// Items returns the values of a list. A single value is a list of one.
func (n Node) Items() []Node {
	if !n.Present() {
		return nil
	}
	if !n.IsList() {
		return []Node{n}
	}
	return lists.Map(n.raw.Content, func(raw *yaml.Node) Node { return n.child(raw, n.key) })
}

// Entries returns the keys of a mapping in the file's order, followed by those
// merged in with <<. An absent value has none.
func (n Node) Entries() ([]Entry, error) {
	if !n.Present() {
		return nil, nil
	}
	if !n.IsMapping() {
		return nil, n.mismatch("keys with values, as in {key: value}")
	}
	var entries []Entry
	var merged []Node
	lines := map[string]int{}
	for pair := range slices.Chunk(n.raw.Content, 2) {
		at := n.child(pair[0], "a key")
		key, err := at.Text()
		if err != nil {
			return nil, err
		}
		if first, repeated := lines[key]; repeated {
			return nil, at.Errorf("%q is already set on line %d; remove one of the two", key, first)
		}
		lines[key] = at.raw.Line
		if value := n.child(pair[1], key); at.raw.ShortTag() == tagMerge {
			merged = value.Items()
		} else {
			entries = append(entries, Entry{Key: key, At: at, Value: value})
		}
	}
	for _, mapping := range merged {
		inherited, err := mapping.Entries()
		if err != nil {
			return nil, err
		}
		for _, entry := range inherited {
			if _, overridden := lines[entry.Key]; !overridden {
				lines[entry.Key] = entry.At.raw.Line
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

// Get returns the value of a key. It is absent unless Entries succeeds and has the key.
func (n Node) Get(key string) Node {
	entries, _ := n.Entries()
	for _, entry := range entries {
		if entry.Key == key {
			return entry.Value
		}
	}
	return Node{source: n.source, key: key}
}

// mismatch reports a value that is not of the wanted kind.
func (n Node) mismatch(wanted string) error {
	subject := n.key
	if subject == "" {
		subject = "the file"
	}
	switch {
	case !n.Present():
		return n.Errorf("%s needs %s, but is empty", subject, wanted)
	case n.IsList():
		return n.Errorf("%s needs %s, not a list", subject, wanted)
	case n.IsMapping():
		return n.Errorf("%s needs %s, not keys with values", subject, wanted)
	}
	return n.Errorf("%s needs %s, not %.60q", subject, wanted, strings.TrimSpace(n.raw.Value))
}
