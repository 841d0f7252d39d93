package cli

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/doubt"
)

// warningCode matches the ways in which the sources give a warning its code.
var warningCode = regexp.MustCompile(`(?:\bCode: +|\bwarn\(|\badd\(|\bresultChanged += )"([a-z]+(?:-[a-z]+)*)"`)

func TestEveryWarningHasARowInTheManual(t *testing.T) {
	documented := map[string]bool{}
	for row := range strings.Lines(textOf(t, repository+"/docs/reading-results.md")) {
		if cells := strings.Split(row, "|"); len(cells) > 2 {
			for code := range strings.SplitSeq(cells[1], ",") {
				documented[strings.Trim(code, " `")] = true
			}
		}
	}
	found := map[string]bool{}
	for _, folder := range []string{"adapters", "orchestrator"} {
		err := filepath.WalkDir(filepath.Join(repository, folder), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "testdata" || entry.Name() == "rendertest" || entry.Name() == "node_modules":
				return fs.SkipDir
			case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
				return nil
			}
			source := textOf(t, path)
			for _, match := range warningCode.FindAllStringSubmatch(source, -1) {
				if code := match[1]; strings.Contains(source, "schema.Warning") && !found[code] {
					if found[code] = true; !documented[code] {
						t.Errorf("%s gives the warning %s, which has no row in docs/reading-results.md", path, code)
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, code := range []string{"drift", "wall-clock", "runtimes-differ", "result-changed"} {
		if !found[code] {
			t.Errorf("the search of the sources misses %s", code)
		}
	}
}

// The table of severities and the manual's column "use the number?" must say the same.
func TestTheManualWeighsWarningsAsTheProgramDoes(t *testing.T) {
	manual := textOf(t, repository+"/docs/reading-results.md")
	_, background, _ := strings.Cut(manual, "### Background")
	openings := map[doubt.Severity]string{doubt.Unusable: "(no|only|as an upper limit)", doubt.Shaky: "(with care|if )", doubt.UnlikeSides: "(no|only)"}
	for _, kind := range doubt.Kinds {
		text := manual
		if kind.Severity == doubt.Background {
			text = background
		}
		row := "(?m)^\\|[^|]*`" + kind.Code + "`[^|]*\\|[^|]*\\| " + openings[kind.Severity]
		if kind.Code != "unclear" && !regexp.MustCompile(row).MatchString(text) { // That one is a verdict's advice.
			t.Errorf("docs/reading-results.md has no row that matches %s", row)
		}
	}
}
