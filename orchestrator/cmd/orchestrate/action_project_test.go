//go:build unix

package main

import (
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

// scriptedHarness says that a call takes as many nanoseconds as the file that it is given. If that
// is not a number, it prints a workflow command and fails. It leaves its variables in SEEN.
const scriptedHarness = `#!/bin/sh
env >>"$SEEN"
set -- "$(cat "$1")"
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
		"orchestrate.yaml": suiteOf("sum"),
		"sum":              nanoseconds,
	}
}

// suiteOf has a benchmark for each file, which holds its time.
func suiteOf(files ...string) string {
	suite := "version: 1\nruntimes: {sh: {adapter: custom, path: ./harness.sh}}\nbenchmarks:\n"
	for _, file := range files {
		suite += "  - {name: " + filepath.Base(file) + ", custom: {args: [" + file + "], sources: [" + file + "]}}\n"
	}
	return suite
}

// project is a repository on a stand-in for GitHub, with its author's clone.
type project struct {
	*testing.T
	*github
	clone, seen, artifacts string
	// message is that of the next commits.
	message string
	// variables and inputs are given to every job.
	variables, inputs map[string]string
	runs              int
	largeFiles        bool
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Parallel()
	p := &project{T: t, github: newGitHub(t), clone: t.TempDir(), artifacts: t.TempDir(), message: "change", seen: filepath.Join(t.TempDir(), "seen")}
	p.variables = map[string]string{
		"GITHUB_SERVER_URL": p.URL, "GITHUB_API_URL": p.URL + "/api", "GITHUB_REPOSITORY": "o/r", "no_proxy": "127.0.0.1", "SEEN": p.seen,
		"GITHUB_TOKEN": writeToken, "ACTIONS_RUNTIME_TOKEN": writeToken, "GIT_CONFIG_GLOBAL": os.DevNull,
	}
	p.inputs = map[string]string{"executable": "orchestrate", "token": writeToken, "args": "--no-lock --processes 3 --samples 30 --warmup 1"}
	p.git(p.clone, "init", "--bare", "--initial-branch=main", p.bare)
	p.git(p.bare, "config", "uploadpack.allowFilter", "true")
	p.git(p.bare, "config", "uploadpack.allowAnySHA1InWant", "true")
	p.git(p.clone, "init", "--initial-branch=main")
	p.commit(files)
	p.git(p.clone, "push", p.bare, "main")
	return p
}

func (p *project) git(dir string, args ...string) string {
	p.Helper()
	command := exec.Command("git", append([]string{
		"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com",
		"-c", "http.extraheader=Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("x-access-token:"+writeToken)),
	}, args...)...)
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "no_proxy=127.0.0.1")
	output, err := command.CombinedOutput()
	if err != nil {
		p.Errorf("git %s: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (p *project) commit(files map[string]string) (hash string) {
	adaptertest.Write(p, p.clone, files)
	_ = os.Chmod(filepath.Join(p.clone, "harness.sh"), 0o755) // Not every project has one.
	p.git(p.clone, "add", "--all")
	p.git(p.clone, "commit", "--allow-empty", "--message", p.message)
	return p.git(p.clone, "rev-parse", "HEAD")
}

// propose opens pull request 7 on main, and returns its event.
func (p *project) propose(files map[string]string) (event string) {
	p.git(p.clone, "switch", "--detach", "main")
	base, head := p.git(p.clone, "rev-parse", "HEAD"), p.commit(files)
	p.git(p.clone, "switch", "--detach", "main")
	p.git(p.clone, "merge", "--no-ff", "--message", "merge", head)
	p.git(p.clone, "push", "--force", "file://"+p.bare, "HEAD:refs/pull/7/merge", head+":refs/pull/7/head")
	return fmt.Sprintf(`{"pull_request": {"number": 7, "head": {"sha": %q}, "base": {"sha": %q}}, "repository": {"default_branch": "main"}}`, head, base)
}

// checkout holds one commit, by the commands of actions/checkout. With folders it is sparse.
func (p *project) checkout(ref string, folders ...string) string {
	dir := p.TempDir()
	p.git(dir, "init")
	p.git(dir, "remote", "add", "origin", p.URL+"/o/r.git")
	fetch := []string{"-c", "protocol.version=2", "fetch", "--no-tags", "--prune", "--no-recurse-submodules", "--depth=1"}
	if len(folders) > 0 {
		fetch = append(fetch, "--filter=blob:none")
	}
	p.git(dir, append(fetch, "origin", "+"+ref+":refs/remotes/checked")...)
	if len(folders) > 0 {
		p.git(dir, append([]string{"sparse-checkout", "set"}, folders...)...)
	}
	if p.largeFiles {
		p.git(dir, "lfs", "install", "--local")
		p.git(dir, "lfs", "fetch", "origin", "refs/remotes/checked")
	}
	p.git(dir, "checkout", "--force", "refs/remotes/checked")
	p.git(dir, "submodule", "update", "--init", "--force", "--depth=1", "--recursive")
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
	return play(p.T, checkout, p.artifacts, variables, p.inputs)
}

const mergeRef = "refs/pull/7/merge"

func (p *project) pullRequest(files map[string]string) job {
	event := p.propose(files)
	return p.run(p.checkout(mergeRef), "pull_request", mergeRef, event)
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
