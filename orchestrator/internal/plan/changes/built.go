package changes

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/orchestrate/orchestrate/adapters/build/jvm"
)

// builtSum is for a file that a build has made. It leaves out line numbers, dates and the paths of the trees.
func (p *places) builtSum(path string) string {
	content, err := os.ReadFile(path)
	switch extension := filepath.Ext(path); {
	case extension == ".class":
		content = jvm.WithoutLines(content)
	case extension == ".jar" && err == nil:
		content, err = entriesOf(content)
	case utf8.Valid(content):
		content = []byte(p.neutral(string(content)))
	}
	if err != nil {
		return path + ": " + err.Error()
	}
	return fmt.Sprintf("%x", sha256.Sum256(content))
}

func entriesOf(jar []byte) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(jar), int64(len(jar)))
	if err != nil {
		return nil, err
	}
	entries, err := jvm.Contents(archive)
	return fmt.Append(nil, entries), err
}
