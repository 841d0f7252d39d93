package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// withWorkingLine ends an error with the command line as it should have been, if that is known.
func withWorkingLine(err error, app *cli.App, args []string) error {
	var line []string
	if correction, ok := errors.AsType[*suite.Correction](err); ok {
		line = corrected(app, args[1:], correction)
	} else if stray, ok := errors.AsType[strayFlag](err); ok {
		line = withQuotes(app, args[1:], stray.name)
	}
	if line == nil {
		return err
	}
	return fmt.Errorf("%w\nTry: %s", err, shellquote.Join(append([]string{app.Name}, line...)...))
}

func corrected(app *cli.App, args []string, c *suite.Correction) []string {
	if c.Wrong == "" {
		return slices.Concat(args, c.Right)
	}
	for i, arg := range slices.Backward(args) {
		flag, value, joined := strings.Cut(arg, "=")
		joined = joined && strings.HasPrefix(flag, "-")
		switch {
		case arg == c.Wrong && len(c.Right) == 0 && isValueOfFlag(app, args, i):
			return slices.Concat(args[:i-1], args[i+1:])
		case arg == c.Wrong, joined && value == c.Wrong && len(c.Right) == 0:
			return slices.Concat(args[:i], c.Right, args[i+1:])
		case joined && value == c.Wrong:
			return slices.Concat(args[:i], []string{flag}, c.Right, args[i+1:])
		case joined && flag == c.Wrong:
			return slices.Concat(args[:i], c.Right, []string{value}, args[i+1:])
		}
	}
	return nil
}

func isValueOfFlag(app *cli.App, args []string, i int) bool {
	command := app.Command(args[0])
	return i > 1 && command != nil && strings.HasPrefix(args[i-1], "-") && takesValue(command, strings.TrimLeft(args[i-1], "-"))
}

// strayFlag is a flag that is like none of ours, and may be meant for a runtime or a command.
type strayFlag struct {
	error
	name string
}

// withQuotes mends --runtime java -Xmx1g and exec gzip -c data.
func withQuotes(app *cli.App, args []string, stray string) []string {
	isFlag := func(arg string) bool { return strings.HasPrefix(arg, "-") }
	nameOf := func(flag string) string { name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "="); return name }
	at := slices.IndexFunc(args, func(arg string) bool { return isFlag(arg) && nameOf(arg) == stray })
	command := app.Command(args[0])
	if at < 2 || command == nil {
		return nil
	}
	ofRuntime, start, end := args[at-2] == "--runtime", at, at+1
	for start > 1 && (command.Name == "exec" || command.Name == "http") && !isFlag(args[start-1]) && !isValueOfFlag(app, args, start-1) {
		start--
	}
	if ofRuntime {
		start = at - 1
	}
	// A command with a space in it was quoted already.
	if start == at || !ofRuntime && strings.Contains(strings.Join(args[start:at], ""), " ") {
		return nil
	}
	for end < len(args) && (isFlag(args[end]) || !ofRuntime) && !slices.Contains(longFlags(command), strings.SplitN(args[end], "=", 2)[0]) {
		end++
	}
	return slices.Concat(args[:start], []string{args[start] + " " + shellquote.Join(args[start+1:end]...)}, args[end:])
}
