//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func TestActionKeepsOneComment(t *testing.T) {
	p := newProject(t, scripted("1000000"))
	const quoted = "<!-- orchestrate: benchmarks --> someone's own words"
	p.change(func() {
		for range 120 {
			p.add("User", quoted)
		}
	})
	slow := p.pullRequest(scripted("2000000"))
	p.want(slow, true, "fail", "a limit was exceeded", "× as slow", "(artifact-url)", "::error")
	if !strings.Contains(contentOf(slow.values["steps.prepare.outputs.work"]+"/results/report.html"), "<h1") {
		t.Error("there is no page to upload")
	}
	mended := p.pullRequest(scripted("900000"))
	p.want(mended, false, "pass", "within the limits")
	p.change(func() {
		if len(p.comments) != 121 || p.comments[0].Body != quoted || p.comments[120].Body != mended.summary {
			t.Errorf("the comments end in %v", p.comments[119:])
		}
	})
	seen := contentOf(p.seen)
	if leak := regexp.MustCompile(`(?m)^GITHUB_(OUTPUT|STEP_SUMMARY)=|.*` + writeToken).FindString(seen); leak != "" || !strings.Contains(seen, "GITHUB_SHA=") {
		t.Errorf("the benchmark saw %q, or saw nothing", leak)
	}
}

func TestActionOnAFork(t *testing.T) {
	p := newProject(t, scripted("1000000"))
	p.inputs["token"] = readToken
	p.inputs["args"] += ` --filter 'sum|$(no such command) *'`
	p.want(p.pullRequest(scripted("900000")), false, "pass", "within the limits", "only in the job's summary")

	broken := p.pullRequest(scripted("broken"))
	p.want(broken, true, "error", "the run failed", "The log ends:")
	if obeyed := broken.commands(); !strings.Contains(broken.log, "::add-mask::") || strings.Count(obeyed, "\n") != 2 {
		t.Errorf("the runner would obey:\n%sof:\n%s", obeyed, broken.log)
	}
	if mention := regexp.MustCompile(`(?m)^ {0,3}\S.*@everyone`).FindString(broken.summary); mention != "" {
		t.Errorf("the summary has %q", mention)
	}
}

const goBenchmark = "package sum\n\nimport \"testing\"\n\nfunc BenchmarkAdd(b *testing.B) {\n\tfor b.Loop() {\n\t}\n}\n"

func TestActionPassesThePullRequestThatAddsIt(t *testing.T) {
	p := newProject(t, map[string]string{"go.mod": "module example.com/sum\n\ngo 1.24\n", "sum.go": "package sum\n"})
	p.want(p.pullRequest(map[string]string{"workflow.yml": ""}), false, "empty", "no benchmarks yet", "::warning")
	p.want(p.pullRequest(scripted("1000000")), false, "measured", "| sum |", "measured alone")
	// A first benchmark is compared if the old code can run it.
	p.want(p.pullRequest(map[string]string{"sum_test.go": goBenchmark}), false, "pass", "Add")
	p.want(p.pullRequest(map[string]string{
		"sum.go": "package sum\n\nfunc Add() {}\n", "sum_test.go": strings.Replace(goBenchmark, "Loop() {", "Loop() {\nAdd()", 1),
	}), false, "measured", "Add")
}

func TestActionFindsTheBaseOfAnUnmergedHead(t *testing.T) {
	p := newProject(t, scripted("1000000"))
	event := p.propose(scripted("2000000"))
	p.want(p.run(p.checkout("refs/pull/7/head"), "pull_request", "refs/pull/7/merge", event), true, "fail", "× as slow")
}

func TestActionRefusesWhatIsUnsafe(t *testing.T) {
	p := newProject(t, scripted("1000000"))
	event, checkout := p.propose(nil), p.checkout("refs/pull/7/merge")
	p.want(p.run(checkout, "pull_request_target", "refs/heads/main", event), true, "", "with your secrets")
	p.git(checkout, "config", "http."+p.URL+"/.extraheader", "Authorization: Bearer "+writeToken)
	p.want(p.run(checkout, "pull_request", "refs/pull/7/merge", event), true, "", "persist-credentials: false")
	p.inputs["name"] = "../elsewhere"
	p.want(p.push("refs/heads/main"), true, "", "The input name")
	if contentOf(p.seen) != "" {
		t.Error("a benchmark ran")
	}
}

func TestActionKeepsAHistory(t *testing.T) {
	p := newProject(t, scripted("1000000"))
	p.want(p.push("refs/heads/topic"), false, "measured")
	p.want(p.push("refs/heads/main"), false, "measured", "in 1 report")

	p.change(func() {
		p.beforePush = func() {
			other := p.git(p.bare, "commit-tree", "-p", "orchestrate-history", "-m", "another job", "orchestrate-history^{tree}")
			p.git(p.bare, "update-ref", "refs/heads/orchestrate-history", other)
		}
	})
	second := p.push("refs/heads/main")
	p.want(second, false, "measured", "in 2 reports")
	if !strings.Contains(contentOf(filepath.Join(second.values["steps.prepare.outputs.work"], "results", "history.html")), "in 2 reports") {
		t.Error("there is no page of the history to upload")
	}

	p.inputs["token"] = readToken
	p.want(p.push("refs/heads/main"), false, "measured", "in 3 reports", "contents: write")
	files := p.git(p.bare, "ls-tree", "-r", "--name-only", "orchestrate-history")
	if !regexp.MustCompile(`^benchmarks/2-\w+.json\nbenchmarks/3-\w+.json$`).MatchString(files) || p.git(p.bare, "rev-list", "--count", "orchestrate-history") != "3" {
		t.Errorf("the branch holds %s, or has lost the other job's commit", files)
	}
}

// Real noise would decide now and then, so a script gives the gate's exit code.
func TestActionNeverCallsInconclusiveAPass(t *testing.T) {
	p := newProject(t, map[string]string{"harness.sh": "#!/bin/sh\nexit 3\n"})
	p.inputs["executable"] = "./harness.sh"
	p.want(p.pullRequest(nil), true, "inconclusive", "benchmarks: inconclusive", "::error")
	p.inputs["fail-inconclusive"] = "false"
	p.want(p.pullRequest(nil), false, "inconclusive", "::warning")
}

func TestActionEndsAtItsTimeLimit(t *testing.T) {
	files := scripted("1000000")
	files["orchestrate.yaml"] = strings.Replace(suiteOf("sum"), "custom: {", "custom: {build: sleep 600, ", 1)
	p := newProject(t, files)
	p.inputs["time-limit"] = "1s"
	p.want(p.pullRequest(map[string]string{"sum": "900000"}), true, "inconclusive", "time limit")
}

func TestActionCanReportWithoutFailing(t *testing.T) {
	p := newProject(t, scripted("1000000"))
	p.inputs["report-only"] = "true"
	p.want(p.pullRequest(scripted("2000000")), false, "fail", "× as slow", "::warning")
}

func TestActionAcceptsASlowdownOnce(t *testing.T) {
	p := newProject(t, scripted("1000000"))
	p.message = "Check more\n\nAccept-Slowdown: sum=150%"
	p.want(p.pullRequest(scripted("2000000")), false, "pass")
	p.git(p.clone, "branch", "--force", "main")
	p.message = "change"
	p.want(p.pullRequest(scripted("4000000")), true, "fail")
}

func TestActionGatesASuiteThatTheJobWrites(t *testing.T) {
	p := newProject(t, map[string]string{"harness.sh": scriptedHarness, "sum": "1000000"})
	event, checkout := p.propose(map[string]string{"sum": "19000000", "product": "1000000"}), p.checkout(mergeRef)
	adaptertest.Write(t, checkout, map[string]string{"orchestrate.yaml": suiteOf("sum", "product")})
	p.want(p.run(checkout, "pull_request", mergeRef, event), true, "fail", "× as slow")
}

func TestActionMissesBenchmarksThatAreGone(t *testing.T) {
	p := newProject(t, map[string]string{"go.mod": "module example.com/sum\n\ngo 1.24\n", "sum_test.go": goBenchmark})
	p.want(p.pullRequest(map[string]string{"sum_test.go": "package sum\n"}), true, "error", "none can be found")
}

func TestActionMergesShards(t *testing.T) {
	p := newProject(t, map[string]string{"harness.sh": scriptedHarness, "orchestrate.yaml": suiteOf("sum", "product"), "sum": "1000000", "product": "1000000"})
	event := p.propose(map[string]string{"sum": "900000", "product": "2000000"})
	args := p.inputs["args"]
	as := func(shard, args string) job {
		p.inputs["shard"], p.inputs["args"] = shard, args
		return p.run(p.checkout(mergeRef), "pull_request", mergeRef, event)
	}
	p.want(as("merge", ""), true, "error", "No shard")
	as("1/2", args)
	p.want(as("merge", ""), true, "error", "shard 2 of 2 is missing")
	as("2/2", args)
	merged := as("merge", "")
	p.want(merged, true, "fail", "product", "× as slow")
	p.change(func() {
		if len(p.comments) != 1 || p.comments[0].Body != merged.summary {
			t.Errorf("the comments are %v", p.comments)
		}
	})
}

func TestActionRelaysAForksResults(t *testing.T) {
	p := newProject(t, scripted("1000000"))
	p.inputs["token"] = readToken
	p.want(p.pullRequest(scripted("2000000")), true, "fail", "only in the job's summary")
	seen := contentOf(p.seen)
	p.inputs["token"] = writeToken
	relay := func(sha string) job {
		return p.run(p.clone, "workflow_run", "refs/heads/main", fmt.Sprintf(`{"workflow_run": {"id": 41, "event": "pull_request",
			"head_sha": %q, "head_branch": "fix&more", "head_repository": {"owner": {"login": "someone"}}}}`, sha))
	}
	head := p.ask("rev-parse", "refs/pull/7/head")
	relayed := relay(head)
	p.want(relayed, false, "fail", "× as slow", "/runs/41)", head)

	// The results of an earlier commit are passed over, and so is text where data should be.
	adaptertest.Write(t, filepath.Join(p.artifacts, "orchestrate-benchmarks"), map[string]string{"outcome": "pass, @everyone", "report.json": "@everyone"})
	stale := relay(p.ask("rev-parse", "main"))
	p.want(stale, false, "error")
	p.change(func() {
		if len(p.comments) != 1 || p.comments[0].Body != relayed.summary || strings.Contains(stale.summary, "@everyone") || contentOf(p.seen) != seen {
			t.Errorf("the comments are %v, and the summary is %q; or a benchmark ran", p.comments, stale.summary)
		}
	})
}
