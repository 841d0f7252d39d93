//go:build unix

package main

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

var (
	expression = regexp.MustCompile(`\$\{\{ (\S+) }}`)
	condition  = regexp.MustCompile(`^(\S+) ([!=]=) '(\w+)'$`)
	stopped    = regexp.MustCompile(`^::stop-commands::(.+)`)
)

// job is what came of playing action.yml.
type job struct {
	failed       bool
	log, summary string
	// values holds those of the expressions, such as steps.measure.outputs.outcome.
	values map[string]string
}

// play runs the scripts of action.yml as a runner would. Each artifact is a folder in artifacts.
func play(t *testing.T, checkout, artifacts string, variables, inputs map[string]string) job {
	t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				ID, If, Run, Uses string
				Env, With         map[string]string
			}
		}
	}
	repo, _ := filepath.Abs("../../..")
	if err := yaml.Unmarshal([]byte(contentOf(filepath.Join(repo, "action.yml"))), &action); err != nil {
		t.Fatal(err)
	}
	j := job{values: map[string]string{"steps.upload.outputs.artifact-url": "artifact-url", "steps.prepare.outputs.base": ""}}
	for name, input := range action.Inputs {
		j.values["inputs."+name] = input.Default
	}
	for name, value := range inputs {
		j.values["inputs."+name] = value
	}
	temp := t.TempDir()
	for _, step := range action.Runs.Steps {
		if expression.MatchString(step.Run) {
			t.Fatalf("the step %s puts a value into its command", step.ID)
		}
		if !j.holds(t, step.If) {
			continue
		}
		if step.Uses != "" {
			transfer(t, artifacts, step.Uses, j.evaluate(t, step.With["name"]+step.With["pattern"]), j.evaluate(t, step.With["path"]))
			continue
		}
		env := map[string]string{
			"GITHUB_ACTION_PATH": repo, "RUNNER_TEMP": temp,
			"GITHUB_OUTPUT": filepath.Join(temp, step.ID), "GITHUB_STEP_SUMMARY": filepath.Join(temp, "summary"),
		}
		maps.Copy(env, variables)
		for name, value := range step.Env {
			env[name] = j.evaluate(t, value)
		}
		command := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", step.Run)
		command.Dir, command.Env = checkout, os.Environ()
		for name, value := range env {
			command.Env = append(command.Env, name+"="+value)
		}
		output, err := command.CombinedOutput()
		j.log += string(output)
		for line := range strings.Lines(contentOf(env["GITHUB_OUTPUT"])) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			j.values["steps."+step.ID+".outputs."+name] = value
		}
		if j.failed = err != nil; j.failed {
			break
		}
	}
	j.summary = contentOf(filepath.Join(temp, "summary"))
	return j
}

// holds knows comparisons with a word, joined by ||.
func (j job) holds(t *testing.T, text string) bool {
	return text == "" || slices.ContainsFunc(strings.Split(text, " || "), func(comparison string) bool {
		match := condition.FindStringSubmatch(comparison)
		return (j.evaluate(t, "${{ "+match[1]+" }}") == match[3]) == (match[2] == "==")
	})
}

// transfer stands in for the actions that upload and download artifacts.
func transfer(t *testing.T, artifacts, action, name, folder string) {
	stored := filepath.Join(artifacts, name)
	var err error
	if strings.HasPrefix(action, "actions/upload-artifact@") {
		err = errors.Join(os.RemoveAll(stored), os.CopyFS(stored, os.DirFS(folder)))
	} else {
		matches, _ := filepath.Glob(stored)
		for _, match := range matches {
			err = errors.Join(err, os.CopyFS(folder, os.DirFS(match)))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (j job) evaluate(t *testing.T, text string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string {
		value, known := j.values[expression.FindStringSubmatch(match)[1]]
		if !known {
			t.Fatalf("action.yml uses %s, which nothing sets", match)
		}
		return value
	})
}

// commands gives the lines of the log that a runner would obey.
func (j job) commands() (obeyed string) {
	var until string
	for line := range strings.Lines(j.log) {
		switch line = strings.TrimSpace(line); {
		case until != "":
			if line == until {
				until = ""
			}
		case stopped.MatchString(line):
			until = "::" + stopped.FindStringSubmatch(line)[1] + "::"
		case strings.HasPrefix(line, "::") || strings.Contains(line, "##["):
			obeyed += line + "\n"
		}
	}
	return obeyed
}

// contentOf is empty for a file that is not there.
func contentOf(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}
