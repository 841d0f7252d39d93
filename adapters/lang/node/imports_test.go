package node

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func TestImportsByNameAreFollowed(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{
		"package.json":  `{"imports": {"#cfg": {"node": "./conf/real.mjs"}, "#lib/*": "./lib/*.js"}, "files": ["notes.md"]}`,
		"tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["src/*"]}}} // A comment.`,
		"main.mjs":      `import "#cfg"; import "#lib/a"; import "@/typed"; import "@our/linked"; import "installed"; import "node:fs";`,
		"conf/real.mjs": `import "./deep.js";`, "conf/deep.ts": "", "lib/a.js": "", "lib/unused.js": "", "src/typed.ts": "", "notes.md": "",
		"linked/package.json": `{"main": "entry.js"}`, "linked/entry.js": "",
		"node_modules/installed/index.js": "", "node_modules/@our/.keep": "",
	})
	dir, err := filepath.EvalSymlinks(dir)
	if err == nil {
		err = os.Symlink(filepath.Join(dir, "linked"), filepath.Join(dir, "node_modules/@our/linked"))
	}
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, path := range withImports(filepath.Join(dir, "main.mjs")) {
		name, _ := filepath.Rel(dir, path)
		got = append(got, filepath.ToSlash(name))
	}
	slices.Sort(got)
	if want := []string{"conf/deep.ts", "conf/real.mjs", "lib/a.js", "linked/entry.js", "main.mjs", "src/typed.ts"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
