package cache

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters/proc/secret"
)

const maxMessageLines = 30

// Compiler is one run of a build tool.
type Compiler struct {
	Path string
	Args []string
	Dir  string
	// Env holds NAME=value entries that are added to our own environment.
	Env []string
}

// CompileError is the message of a build tool that ran and failed.
type CompileError struct {
	Tool, Message string
}

func (e *CompileError) Error() string { return e.Tool + " failed:\n" + e.Message }

// Run returns the tool's standard output, or a *CompileError with what it printed.
func (c Compiler) Run(ctx context.Context) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, c.Path, c.Args...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = time.Second
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case cmd.ProcessState == nil:
		return "", err
	case cmd.ProcessState.Success():
		return stdout.String(), nil
	}
	return "", &CompileError{Tool: filepath.Base(c.Path), Message: message(secret.Hide(stdout.String()+stderr.String()), cmd.ProcessState)}
}

// LastLine is a tool's answer, where a project's own code may have printed something first.
func LastLine(printed string) string {
	printed = strings.TrimSpace(printed)
	return printed[strings.LastIndex(printed, "\n")+1:]
}

// message keeps the first lines, since later errors mostly follow from them.
func message(output string, state *os.ProcessState) string {
	output = strings.TrimSpace(output)
	if output == "" {
		return state.String()
	}
	lines := strings.Split(output, "\n")
	if more := len(lines) - maxMessageLines; more > 0 {
		lines = append(lines[:maxMessageLines], fmt.Sprintf("(%d more lines)", more))
	}
	return strings.Join(lines, "\n")
}
