package gobuild

import (
	"context"
	"os"
	"regexp"
	"strings"
)

// ownFiles lists the sources of the packages that are neither Go's own nor downloaded.
const ownFiles = `{{if and .Module (or .Module.Main .Module.Replace)}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`

var (
	asksForCaller = regexp.MustCompile(`\bruntime\.Caller\(`)
	makesAPath    = regexp.MustCompile(`\b(filepath|path)\.(Dir|Join|Split)\(`)
	asksForRoot   = regexp.MustCompile(`\bruntime\.GOROOT\(|"go/(build|importer)"`)
)

// TrimPaths keeps folders' names out of the build, so that equal code in two trees is one program,
// built once. It leaves them in if the code seems to find files by where it was compiled.
func (b *Builder) TrimPaths(ctx context.Context) {
	files, _ := b.list(ctx, "-e", "-f", ownFiles) // Compiling tells of any fault.
	for file := range strings.SplitSeq(files, "\n") {
		if text, _ := os.ReadFile(file); asksForCaller.Match(text) && makesAPath.Match(text) || asksForRoot.Match(text) {
			return
		}
	}
	b.Flags = append(b.Flags, "-trimpath")
}
