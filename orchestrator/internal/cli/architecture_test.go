package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheArchitecturePageNamesExactlyThePackages(t *testing.T) {
	const root = "../../.."
	page, err := os.ReadFile(filepath.Join(root, "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	list := exec.CommandContext(t.Context(), "go", "list", "./adapters/...", "./orchestrator/...", "./schema/...", "./presets", "./examples")
	list.Dir = root
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := strings.Fields(regexp.MustCompile(`(?m)^\S+?/orchestrate/(orchestrator/internal/)?`).ReplaceAllString(string(output), ""))
	for _, name := range packages {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/architecture.md does not name %s", name)
		}
	}
	for _, cell := range regexp.MustCompile("(?m)^\\| (`[^|]+`) \\|").FindAllStringSubmatch(strings.Split(string(page), "## Words")[0], -1) {
		for name := range strings.SplitSeq(strings.ReplaceAll(cell[1], "`", ""), ", ") {
			if !slices.Contains(packages, name) {
				t.Errorf("docs/architecture.md names %s, which is no package", name)
			}
		}
	}
}
