//go:build unix

package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// scriptedHarness says that a call takes as many nanoseconds as its first argument. If that
// is not a number, it prints a workflow command and fails. It leaves its variables in SEEN.
const scriptedHarness = `#!/bin/sh
env >>"$SEEN"
case $1 in *[!0-9]*) printf '::add-mask::from the benchmark\n##[error]@everyone\n'; exit 1 ;; esac
exec <"$ORCHESTRATE_REQUESTS" >"$ORCHESTRATE_REPLIES"
echo '{"protocol":1}'
while read -r verb count; do
  case $verb in
    setup | call) echo '{}' ;;
    run) echo "{\"ops\":$count,\"elapsed_ns\":$((count * ($1 + $$ % 97)))}" ;;
    *) echo '{"unsupported":true}' ;;
  esac
done
`

func scripted(nanoseconds string) map[string]string {
	return map[string]string{
		"harness.sh":       scriptedHarness,
		"orchestrate.yaml": "version: 1\nruntimes: {sh: {adapter: custom, path: ./harness.sh}}\nbenchmarks: [{name: sum, custom: {args: ['" + nanoseconds + "']}}]\n",
	}
}

// project is a repository on a stand-in for GitHub, with its author's clone.
type project struct {
	*testing.T
	*github
	clone, seen string
	// variables and inputs are given to every job.
	variables, inputs map[string]string
	runs              int
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Parallel()
	p := &project{T: t, github: newGitHub(t), clone: t.TempDir(), seen: filepath.Join(t.TempDir(), "seen")}
	p.variables = map[string]string{
		"GITHUB_SERVER_URL": p.URL, "GITHUB_API_URL": p.URL + "/api", "GITHUB_REPOSITORY": "o/r", "no_proxy": "127.0.0.1", "SEEN": p.seen,
		"GITHUB_TOKEN": writeToken, "ACTIONS_RUNTIME_TOKEN": writeToken, "GIT_CONFIG_GLOBAL": os.DevNull,
	}
	p.inputs = map[string]string{"executable": "orchestrate", "token": writeToken, "args": "--no-lock --processes 3 --samples 30 --warmup 1"}
	p.git(p.clone, "init", "--bare", "--initial-branch=main", p.bare)
	p.git(p.clone, "init", "--initial-branch=main")
	p.commit(files)
	p.git(p.clone, "push", p.bare, "main")
	return p
}

func (p *project) git(dir string, args ...string) string {
	p.Helper()
	command := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := command.CombinedOutput()
	if err != nil {
		p.Errorf("git %s: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (p *project) commit(files map[string]string) (hash string) {
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(p.clone, name), []byte(text), 0o755); err != nil {
			p.Fatal(err)
		}
	}
	p.git(p.clone, "add", "--all")
	p.git(p.clone, "commit", "--allow-empty", "--message", "change")
	return p.git(p.clone, "rev-parse", "HEAD")
}

// propose opens pull request 7 on main, and returns its event.
func (p *project) propose(files map[string]string) (event string) {
	p.git(p.clone, "switch", "--detach", "main")
	base, head := p.git(p.clone, "rev-parse", "HEAD"), p.commit(files)
	p.git(p.clone, "switch", "--detach", "main")
	p.git(p.clone, "merge", "--no-ff", "--message", "merge", head)
	p.git(p.clone, "push", "--force", p.bare, "HEAD:refs/pull/7/merge", head+":refs/pull/7/head")
	return fmt.Sprintf(`{"pull_request": {"number": 7, "head": {"sha": %q}, "base": {"sha": %q}}, "repository": {"default_branch": "main"}}`, head, base)
}

// checkout holds one commit, as actions/checkout leaves it.
func (p *project) checkout(ref string) string {
	dir := p.TempDir()
	p.git(dir, "init")
	p.git(dir, "fetch", "--depth=1", "file://"+p.bare, ref)
	p.git(dir, "switch", "--detach", "FETCH_HEAD")
	return dir
}

func (p *project) run(checkout, name, ref, event string) job {
	p.Helper()
	path := filepath.Join(p.TempDir(), "event.json")
	if err := os.WriteFile(path, []byte(event), 0o600); err != nil {
		p.Fatal(err)
	}
	p.runs++
	variables := map[string]string{
		"GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": path, "GITHUB_REF": ref,
		"GITHUB_SHA": p.git(checkout, "rev-parse", "HEAD"), "GITHUB_RUN_ID": fmt.Sprint(p.runs),
	}
	maps.Copy(variables, p.variables)
	return play(p.T, checkout, variables, p.inputs)
}

func (p *project) pullRequest(files map[string]string) job {
	const ref = "refs/pull/7/merge"
	event := p.propose(files)
	return p.run(p.checkout(ref), "pull_request", ref, event)
}

func (p *project) push(ref string) job {
	return p.run(p.checkout("main"), "push", ref, `{"repository": {"default_branch": "main"}}`)
}

// want checks a job's verdict, and that its summary or its workflow commands hold each text.
func (p *project) want(j job, failed bool, outcome string, texts ...string) {
	p.Helper()
	if got := j.values["steps.measure.outputs.outcome"]; j.failed != failed || got != outcome {
		p.Fatalf("failed: %v, outcome: %q; want %v and %q\n%s", j.failed, got, failed, outcome, j.log)
	}
	for _, text := range texts {
		if said := j.summary + j.commands(); !strings.Contains(said, text) {
			p.Errorf("%q is not in:\n%s", text, said)
		}
	}
}
