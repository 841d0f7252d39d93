// Package yamlfile reads the YAML and JSON files that people write: suites,
// presets and thresholds. It is stricter than a plain decoder. Nothing is
// ignored or rounded, and every error has a file, a line and, where one can be
// guessed, a remedy.
//
// A file is a tree of [Node]s, each of which knows its place. [Node.Decode] fills
// a struct from one by its tags, and [Node.Errorf] lets the caller complain of a
// value at its line. The package knows none of the types that it fills: a type
// with rules of its own takes part through the methods that Decode lists.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Limits on a file, far above real use.
const (
	maxBytes = 2 << 20
	maxDepth = 64
	// maxValues counts what an alias stands for each time that it is used.
	maxValues = 1_000_000
)

// source is the file that a node came from.
type source struct {
	// name is how errors refer to the file, and dir what its paths are relative to.
	name, dir string
	content   []byte
	// unbuilt allows paths that do not exist.
	unbuilt bool
}

// Read parses the file at path and returns its top-level value.
func Read(path string) (Node, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return Node{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Node{}, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return Node{}, err
	}
	return Parse(path, dir, content)
}

// Parse is Read for content that is already in memory. Errors begin with name,
// and paths in the content are relative to dir.
func Parse(name, dir string, content []byte) (Node, error) {
	if len(content) > maxBytes {
		return Node{}, fmt.Errorf("%s is larger than the limit of %d MiB; split it into several files", name, maxBytes>>20)
	}
	root := Node{source: &source{name: name, dir: dir, content: content}}
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Node{}, root.source.syntaxError(err)
		}
		switch next := root.child(document.Content[0], ""); {
		case !next.Present():
		case root.Present():
			return Node{}, next.Errorf("a second document would go unread; remove the --- above it, or move it to a file of its own")
		default:
			root = next
		}
	}
	if !root.Present() {
		return Node{}, fmt.Errorf("%s is empty", name)
	}
	budget := maxValues
	return root, root.checkLimits(root.raw, 0, &budget)
}

// FromText makes a mapping out of keys and values that came from elsewhere,
// such as flags, so that they are decoded and checked as a file's would be.
func FromText(values map[string]string) Node {
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		mapping.Content = append(mapping.Content,
			&yaml.Node{Kind: yaml.ScalarNode, Tag: tagString, Value: key},
			&yaml.Node{Kind: yaml.ScalarNode, Tag: tagString, Value: values[key]})
	}
	return Node{source: &source{}, raw: mapping}
}

// checkLimits walks the file as a reader would, through aliases, so that no
// later walk can be longer or deeper.
func (n Node) checkLimits(raw *yaml.Node, depth int, budget *int) error {
	if depth > maxDepth {
		return n.child(raw, "").Errorf("values are nested past the limit of %d levels, or an alias contains itself", maxDepth)
	}
	if *budget--; *budget < 0 {
		return fmt.Errorf("%s holds more than the limit of %d values once its aliases are expanded", n.source.name, maxValues)
	}
	for _, inner := range n.child(raw, "").raw.Content {
		if err := n.checkLimits(inner, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

var parserMessage = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

// remedies translates the parser's commonest complaints.
var remedies = []struct{ complaint, remedy string }{
	{"cannot start any token", "indent with spaces, not tabs, remove any ``` line, and quote a value that starts with @ or %"},
	{"tab character", "indent with spaces, not tabs"},
	{"mapping values are not allowed", "check the indentation, and quote a value that holds a colon"},
	{"did not find expected key", "check the indentation and quotes from here on"},
	{"did not find expected '-'", "check the indentation from here on"},
	{"did not find expected ','", "check the brackets and commas from here on, and quote a value that holds one"},
	{"could not find expected ':'", "write key: value, with a space after the colon"},
	{"unknown escape", "write a backslash as \\\\, or use single quotes"},
	{"hexdecimal", "write a backslash as \\\\, or use single quotes"},
	{"alphabetic or numeric", "quote a value that starts with * or &"},
	{"UTF-8", "save the file as UTF-8"},
	{"control characters", "save the file as plain text in UTF-8"},
}

func (s *source) syntaxError(err error) error {
	parts := parserMessage.FindStringSubmatch(err.Error())
	place, message := s.name, parts[2]
	if line := parts[1]; line != "" {
		place += ":" + line
	}
	// Text copied from a page has these, and no editor shows them.
	if before, _, found := bytes.Cut(s.content, []byte("\u00a0")); found {
		return fmt.Errorf("%s: %s; line %d has a no-break space, which YAML does not take for a space", place, message, 1+bytes.Count(before, []byte("\n")))
	}
	for _, known := range remedies {
		if strings.Contains(message, known.complaint) {
			return fmt.Errorf("%s: %s; %s", place, message, known.remedy)
		}
	}
	return fmt.Errorf("%s: %s", place, message)
}
