//go:build unix

package main

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

// tableCommand matches the commands in the README's tables.
var tableCommand = regexp.MustCompile("(?:\\| |, then )`orchestrate (\\w+)([^`]*)`")

// cheaply is added to those that measure.
const cheaply = " --preset fast --processes 3 --samples 30 --warmup 1"

// runTheReadmesCommands runs them in order, in a project that has all that they name.
func runTheReadmesCommands(t *testing.T, archive string) {
	project, err := txtar.ParseFile("testdata/readme/project.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folder := newReader(t)
	for _, file := range project.Files {
		adaptertest.Write(t, folder, map[string]string{file.Name: string(file.Data)})
	}
	perform(t, folder, "", string(project.Comment), nil)
	commands := tableCommand.FindAllStringSubmatch(contentOf(filepath.Join(archive, "README.md")), -1)
	if len(commands) == 0 {
		t.Fatal("the README has no table of commands")
	}
	for _, command := range commands {
		promised := map[string]string{"bisect": "<!-- exit 2 -->\n"}[command[1]] // It has found the commit.
		if command[1] == "http" {
			command[2] += " --rate 200 --duration 200ms"
		}
		if slices.Contains([]string{"run", "exec", "bisect", "http"}, command[1]) {
			command[1] += cheaply
		}
		perform(t, folder, promised, "orchestrate "+command[1]+strings.Replace(command[2], "--profile", "--profile --profile-budget 1s", 1), nil)
	}
}
