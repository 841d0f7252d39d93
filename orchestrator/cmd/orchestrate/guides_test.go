//go:build unix

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "paste the output of the guides' commands into their pages")

// ellipsis ends pasted output that is cut short. It stays at as many paragraphs when renewed.
const ellipsis = "\n…\n"

var (
	fence = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```\n")
	// savedAs ends the sentence before a block that the reader saves.
	savedAs = regexp.MustCompile("(?:as|to)\\s`([\\w.]+)`:\n\n$")
	// promise stands, unseen by the reader, before commands: their exit code, and
	// patterns in backquotes that their output matches.
	promise = regexp.MustCompile("<!-- exit (\\d+)((?: `[^`]+`)*) -->\n$")
	pattern = regexp.MustCompile("`([^`]+)`")
)

// TestGuides does what each guide says, in an empty folder, with a release archive and the real runtimes.
// It saves the files, runs the sh blocks, and holds both their output and the text block
// that follows them to their promise. On other pages it runs the console blocks, whose
// first line is a command and the rest its output. To renew what is pasted:
//
//	go test ./orchestrator/cmd/orchestrate -run Guides -update
func TestGuides(t *testing.T) {
	guides, err := filepath.Glob("../../../docs/guides/*.md")
	if err != nil || len(guides) == 0 {
		t.Fatal("no guides found", err)
	}
	archive := install(t)
	t.Run("links", func(t *testing.T) { wantLinksToResolve(t, archive) })
	t.Run("commands", func(t *testing.T) { runTheReadmesCommands(t, archive) })
	for _, page := range guides {
		t.Run(filepath.Base(page), func(t *testing.T) { follow(t, page, "sh") })
	}
	for _, page := range []string{"../../../README.md", "../../../docs/reading-results.md"} {
		t.Run(filepath.Base(page), func(t *testing.T) { follow(t, page, "console") })
	}
}

// block is a fenced block, with the prose between it and the one before.
type block struct{ prose, language, body string }

func blocksOf(page string) (blocks []block, tail string) {
	end := 0
	for _, at := range fence.FindAllStringSubmatchIndex(page, -1) {
		blocks = append(blocks, block{page[end:at[0]], page[at[2]:at[3]], page[at[4]:at[5]]})
		end = at[1]
	}
	return blocks, page[end:]
}

func follow(t *testing.T, path, runnable string) {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	blocks, tail := blocksOf(string(page))
	folder, shown := newReader(t), 0
	for i := range blocks {
		b := &blocks[i]
		name := savedAs.FindStringSubmatch(b.prose)
		switch {
		case name != nil:
			if err := os.WriteFile(filepath.Join(folder, name[1]), []byte(b.body), 0o666); err != nil {
				t.Fatal(err)
			}
		case b.language != runnable:
		case b.language == "console":
			command, pasted, _ := strings.Cut(b.body, "\n")
			b.body = command + "\n" + perform(t, folder, b.prose, strings.TrimPrefix(command, "$ "), &pasted)
			shown++
		case i+1 < len(blocks) && blocks[i+1].language == "text":
			blocks[i+1].body = perform(t, folder, b.prose, b.body, &blocks[i+1].body)
			shown++
		default:
			perform(t, folder, b.prose, b.body, nil)
		}
	}
	if shown == 0 {
		t.Error("the page shows the output of no command")
	}
	if *update && !t.Failed() {
		var renewed strings.Builder
		for _, b := range blocks {
			renewed.WriteString(b.prose + "```" + b.language + "\n" + b.body + "```\n")
		}
		if err := os.WriteFile(path, []byte(renewed.String()+tail), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// newReader gives an empty folder, a git with no settings but a name, and a lock that
// no other test holds.
func newReader(t *testing.T) (folder string) {
	t.Setenv("ORCHESTRATE_LOCK", filepath.Join(t.TempDir(), "lock"))
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		t.Setenv("GIT_"+role+"_NAME", "test")
		t.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
	}
	return t.TempDir()
}

// perform runs commands and returns their standard output. Without a promise at the
// end of the prose, they must succeed.
func perform(t *testing.T, folder, prose, commands string, pasted *string) string {
	t.Helper()
	wantCode, patterns := 0, ""
	if match := promise.FindStringSubmatch(prose); match != nil {
		wantCode, _ = strconv.Atoi(match[1])
		patterns = match[2]
	}
	if pasted != nil && patterns == "" {
		t.Errorf("nothing is promised of the output of %s", commands)
	}
	var stdout, stderr strings.Builder
	shell := exec.CommandContext(t.Context(), "sh", "-ec", commands)
	shell.Dir, shell.Stdout, shell.Stderr = folder, &stdout, &stderr
	if err := shell.Run(); shell.ProcessState.ExitCode() != wantCode {
		t.Fatalf("%s\nshould exit with %d, and got: %v\n%s\n%s", commands, wantCode, err, &stdout, &stderr)
	}
	t.Logf("%s\n%s", commands, &stdout)
	for _, match := range pattern.FindAllStringSubmatch(patterns, -1) {
		want := regexp.MustCompile("(?m)" + match[1])
		if !want.MatchString(stdout.String()) {
			t.Errorf("the output of %s\ndoes not match %s", commands, match[0])
		}
		if pasted != nil && !*update && !want.MatchString(*pasted) {
			t.Errorf("what is pasted for %s\ndoes not match %s; renew it with -update", commands, match[0])
		}
	}
	output := strings.Trim(stdout.String(), "\n")
	if pasted != nil && strings.HasSuffix(*pasted, ellipsis) {
		paragraphs := strings.Split(output, "\n\n")
		return strings.Join(paragraphs[:min(len(paragraphs), strings.Count(*pasted, "\n\n")+1)], "\n\n") + ellipsis
	}
	return output + "\n"
}
