package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheArchitecturePageNamesEveryPartAndOnlyFoldersThatExist(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(repository, "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	overview, _, _ := strings.Cut(string(page), "\n## ")
	var named []string
	for _, name := range regexp.MustCompile("`([a-z]+(?:/[a-z]+)*)`").FindAllStringSubmatch(overview, -1) {
		folder := filepath.Join(repository, name[1])
		if _, err := os.Stat(folder); err != nil {
			folder = filepath.Join(repository, "orchestrator", "internal", name[1])
		}
		if _, err := os.Stat(folder); err != nil {
			t.Errorf("docs/architecture.md names %s, which is no folder", name[1])
		}
		named = append(named, folder+string(filepath.Separator))
	}
	for _, parent := range []string{"adapters", "orchestrator/internal"} {
		entries, _ := os.ReadDir(filepath.Join(repository, parent))
		for _, entry := range entries {
			part := filepath.Join(repository, parent, entry.Name()) + string(filepath.Separator)
			if entry.IsDir() && !strings.HasSuffix(entry.Name(), "test") && !slices.ContainsFunc(named, func(folder string) bool { return strings.HasPrefix(folder, part) }) {
				t.Errorf("docs/architecture.md does not name %s/%s", parent, entry.Name())
			}
		}
	}
}
