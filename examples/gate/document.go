// Package document is a small document tool, here to be gated. It is not an API.
//
// A document is lines of text: "# " starts a heading, "- " a list item, and
// anything else is a paragraph. Links are written <https://like.this>.
package document

import (
	"errors"
	"html"
	"os"
	"strings"
)

// Block is one line of a document.
type Block struct{ Marker, Text string }

// Document is a parsed file.
type Document struct{ Blocks []Block }

var tags = map[string]string{"# ": "h1", "- ": "li", "": "p"}

// Open reads and parses a file.
func Open(path string) (*Document, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document := new(Document)
	for line := range strings.Lines(string(content)) {
		block := Block{Text: strings.TrimSuffix(line, "\n")}
		if len(block.Text) > 2 && tags[block.Text[:2]] != "" {
			block = Block{Marker: block.Text[:2], Text: block.Text[2:]}
		}
		document.Blocks = append(document.Blocks, block)
	}
	return document, nil
}

// Load opens a file and returns its number of blocks.
func Load(path string) (int, error) {
	document, err := Open(path)
	if err != nil {
		return 0, err
	}
	return len(document.Blocks), nil
}

// Save writes the document to a scratch file and returns the file's size.
func Save(document *Document) (int, error) {
	var text strings.Builder
	for _, block := range document.Blocks {
		text.WriteString(block.Marker + block.Text + "\n")
	}
	file, err := os.CreateTemp("", "document-")
	if err != nil {
		return 0, err
	}
	size, err := file.WriteString(text.String())
	return size, errors.Join(err, file.Close(), os.Remove(file.Name()))
}

// Render turns the document into HTML and returns the page's size.
func Render(document *Document) int {
	var page strings.Builder
	for _, block := range document.Blocks {
		tag := tags[block.Marker]
		page.WriteString("<" + tag + ">" + html.EscapeString(block.Text) + "</" + tag + ">\n")
	}
	return page.Len()
}

// Extract finds the document's links and returns how many are distinct.
func Extract(document *Document) int {
	links := map[string]bool{}
	for _, block := range document.Blocks {
		for word := range strings.FieldsSeq(block.Text) {
			if strings.HasPrefix(word, "<https://") && strings.HasSuffix(word, ">") {
				links[word] = true
			}
		}
	}
	return len(links)
}
