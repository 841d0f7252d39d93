package jvm

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

const (
	maxComplaintLines = 20
	maxLogBytes       = 16 << 20
)

// tool is Maven or Gradle.
type tool struct {
	name string
	// programs are tried in order.
	programs []string
	// step finds the lines of its output that say what it is doing.
	step *regexp.Regexp
	// complaint picks the cause of a failure from its output.
	complaint func(output string) string
}

// run builds tree, which is a copy of root. It takes as long as it needs.
func (t tool) run(ctx context.Context, job adapters.Job, root, tree string, args, env []string) error {
	program, err := t.find()
	if err != nil {
		return err
	}
	title := fmt.Sprintf("building %s with %s", filepath.Base(root), t.name)
	job.Tell(title)
	printed, stdout := io.Pipe()
	log := make(chan string)
	go func() { log <- t.follow(printed, func(step string) { job.Tell(title + ": " + step) }) }()
	env = append(append(env, toolchain.JavaEnv()...), "JAVA_HOME="+filepath.Dir(filepath.Dir(job.Toolchain.Path)))
	hidden := child.NewOutput(job.Runtime)
	job.Dir, job.Timeout, job.Runtime.Env = tree, 0, nil
	kept, err := child.Run(ctx, job, child.Command{Path: program, Args: args, Env: env, Stdout: stdout})
	_ = stdout.Close()
	whole := hidden.Hide(<-log)
	if _, failed := errors.AsType[*exec.ExitError](err); !failed {
		return err
	}
	// Maven complains on standard output, at any length, and Gradle on standard error.
	if !strings.Contains(whole, "[ERROR]") {
		whole = kept
	}
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(t.complaint(whole), tree, root)), "\n")
	return &cache.CompileError{Tool: t.name, Message: strings.Join(lines[:min(len(lines), maxComplaintLines)], "\n")}
}

func (t tool) find() (string, error) {
	for _, program := range t.programs {
		if path, err := exec.LookPath(program); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is not on PATH, and the project has no wrapper for it; install %[1]s", t.name)
}

func (t tool) follow(printed io.Reader, tell func(step string)) string {
	var log strings.Builder
	for lines := bufio.NewReader(printed); ; {
		line, err := lines.ReadString('\n')
		if match := t.step.FindStringSubmatch(line); match != nil {
			tell(strings.Join(match[1:], ""))
		}
		if log.Len() < maxLogBytes {
			log.WriteString(line)
		}
		if err != nil {
			return log.String()
		}
	}
}
