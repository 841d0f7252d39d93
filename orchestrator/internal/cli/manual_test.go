package cli

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/urfave/cli/v2"
)

const repository = "../../.."

var (
	fencedBlock  = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	commandLine  = regexp.MustCompile(`(?m)(?:^|&& |; )(?:go run \S+/)?orchestrate ([^#&|>;\n]+)`)
	relativeLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.+)`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)

	// commandInTable matches a command that is the whole last cell of a row.
	commandInTable = regexp.MustCompile("(?m)\\| `orchestrate ([^`]+)` \\|$")

	// onlyParsed matches the commands that download, take many seconds, need git or a
	// quiet machine, or read files that only the reader has.
	onlyParsed = regexp.MustCompile(`--install|--filter Parse|--against v1\.6\.0|\./\.\.\.|^monitor |^http |builtin:service|^explain|builtin:study|(study|window)\.json|examples/(harnesses|gate)|^import |old\.txt|^\w+ \w+\.(go|java|rs|cpp) `)
	// cheaply gives the 30 samples that a gate needs, and no more.
	cheaply = strings.Fields("--processes 2 --samples 15 --warmup 1 --no-lock")
)

func manualPages(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob(repository + "/docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatal("no pages found", err)
	}
	return append(pages, repository+"/README.md")
}

// withGuides adds the guides, whose commands are run by a test of the main package.
func withGuides(t *testing.T) []string {
	t.Helper()
	guides, err := filepath.Glob(repository + "/docs/guides/*.md")
	if err != nil || len(guides) == 0 {
		t.Fatal("no guides found", err)
	}
	return append(manualPages(t), guides...)
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// commandsOf gives what follows "orchestrate" in the sh blocks of pages, without repeats.
func commandsOf(t *testing.T, pages ...string) (lines []string) {
	t.Helper()
	for _, page := range pages {
		for _, block := range fencedBlock.FindAllStringSubmatch(textOf(t, page), -1) {
			for _, match := range commandLine.FindAllStringSubmatch(strings.ReplaceAll(block[2], "\\\n", ""), -1) {
				if line := strings.TrimSpace(match[1]); block[1] == "sh" && !slices.Contains(lines, line) {
					lines = append(lines, line)
				}
			}
		}
	}
	if len(lines) == 0 {
		t.Fatal("no commands found in", pages)
	}
	return lines
}

func mustSucceed(t *testing.T, app *cli.App, line string) {
	t.Helper()
	args, err := shellquote.Split("orchestrate " + line)
	if err != nil {
		t.Fatal(line, err)
	}
	if args[1] == "run" || args[1] == "exec" {
		args = slices.Insert(args, 2, cheaply...)
	}
	var stderr strings.Builder
	app.ErrWriter = &stderr
	if code := execute(t.Context(), app, args); code != 0 {
		t.Errorf("orchestrate %s exits %d:\n%s", line, code, &stderr)
	}
}

func TestTheManualsCommandsParse(t *testing.T) {
	lines := commandsOf(t, withGuides(t)...)
	for _, page := range withGuides(t) {
		for _, match := range commandInTable.FindAllStringSubmatch(textOf(t, page), -1) {
			lines = append(lines, match[1])
		}
	}
	for _, line := range lines {
		app := newApp(io.Discard, nil)
		for _, command := range app.Commands {
			command.Action = func(*cli.Context) error { return nil }
		}
		mustSucceed(t, app, line)
	}
}

// The commands share a folder, in which a reader has followed the first page.
func TestTheManualsCommandsRun(t *testing.T) {
	lines := commandsOf(t, slices.Insert(manualPages(t), 0, repository+"/docs/run.md")...)
	readme, folder := textOf(t, repository+"/README.md"), t.TempDir()
	for _, example := range []string{"examples/builtin", "examples/commands", "examples/custom"} {
		if err := os.CopyFS(filepath.Join(folder, example), os.DirFS(filepath.Join(repository, example))); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(folder)
	supply := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	supply("README.md", readme)
	for _, line := range slices.DeleteFunc(lines, onlyParsed.MatchString) {
		mustSucceed(t, newApp(io.Discard, nil), line)
		if line == "validate "+defaultReport {
			for _, name := range []string{"report.json", "monday.json", "tuesday.json", "friday.json"} {
				supply(name, textOf(t, defaultReport))
			}
		}
	}
}

func TestTheManualsLinksResolve(t *testing.T) {
	prose := func(page string) string { return fencedBlock.ReplaceAllString(textOf(t, page), "") }
	for _, page := range withGuides(t) {
		for _, link := range relativeLink.FindAllStringSubmatch(prose(page), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			isAnchor := func(title []string) bool {
				return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == anchor
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(prose(target), -1), isAnchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}
