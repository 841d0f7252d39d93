// Package cli holds the commands, one file each: flags in, text out.
//
// A command checks its flags and files before any time is spent, calls the package
// that does the work, and prints what comes back. Results go to standard output, and
// progress and errors to standard error. An error becomes an exit code in one place,
// [Main], so that 2 always means a failed threshold and nothing else.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// The exit codes that scripts rely on.
const (
	exitError       = 1
	exitThreshold   = 2
	exitInterrupted = 130
)

// verdict is an answer that has an exit code of its own, such as an exceeded limit.
// That code promises that nothing else went wrong, so it is lost once the verdict
// is wrapped or joined with another error.
type verdict struct {
	code    int
	message string
}

func (v verdict) Error() string { return v.message }

// withProblems adds to a command's outcome whatever else went wrong.
func withProblems(outcome, problems error) error {
	if problems == nil {
		return outcome
	}
	return errors.Join(problems, outcome)
}

// Main runs the command line and returns its exit code.
func Main(args []string) int {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	defer cache.Close()
	defer child.EndDetached()
	// The first signal asks for an orderly end. A later one gets the default
	// treatment, which ends the process at once. One that follows immediately does
	// not count: timeout(1) signals its child and then the whole group.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second/2, stop) })
	// A write to a closed pipe then fails, instead of ending the process before it
	// has cleaned up. Ignoring the signal would be inherited by children.
	// SIGQUIT never gets Go's default, whose exit code is that of a failed threshold.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE, syscall.SIGQUIT)
	var stdout io.Writer = os.Stdout
	if _, onTerminal := terminalOf(stdout); !onTerminal {
		stdout = closablePipe{stdout}
	}
	return execute(ctx, newApp(stdout, os.Stderr), args)
}

// closablePipe lets a reader such as head leave early without changing the exit code.
type closablePipe struct{ out io.Writer }

func (p closablePipe) Write(data []byte) (int, error) {
	n, err := p.out.Write(data)
	if errors.Is(err, syscall.EPIPE) {
		return len(data), nil
	}
	return n, err
}

func newApp(stdout, stderr io.Writer) *cli.App {
	app := &cli.App{
		Name:  "orchestrate",
		Usage: "find out which runtime is faster on your code, by how much, and whether to trust it",
		Description: `Examples:
   orchestrate run --preset fast    compare Go, Java, .NET and Node on the built-in suite
   orchestrate run a.go B.java      compare the functions in some files
   orchestrate init                 start a suite of your own
   orchestrate doctor --install     get missing toolchains

Exit codes: 0 success, 1 error, 2 a threshold failed, 3 a gate or bisect cannot tell, 130 interrupted.`,
		Version:   toolVersion(),
		Writer:    stdout,
		ErrWriter: stderr,
		Commands: []*cli.Command{
			runCommand(), execCommand(), httpCommand(), monitorCommand(),
			reportCommand(), explainCommand(), importCommand(), compareCommand(), bisectCommand(), historyCommand(),
			checkCommand(), proposeCommand(), validateCommand(), mergeCommand(),
			initCommand(), listCommand(), doctorCommand(), cacheCommand(), completionCommand(),
		},
		Action:                    helpOrUnknownCommand,
		OnUsageError:              explainUsageError,
		DisableSliceFlagSeparator: true,
		// The library would call os.Exit, and skip what is deferred.
		ExitErrHandler: func(*cli.Context, error) {},
	}
	for _, command := range app.Commands {
		command.Action, command.OnUsageError = withTimeLimit(command.Action), explainUsageError
		// A file may be called help.
		command.HideHelpCommand = true
		if slices.Contains(groupedCommands, command.Name) {
			command.CustomHelpTemplate = groupedHelp(command.Flags)
		}
	}
	return app
}

func execute(ctx context.Context, app *cli.App, args []string) (code int) {
	// Left alone, a panic would exit with 2, as if a threshold had failed.
	defer func() {
		if failure := recover(); failure != nil {
			printError(app.ErrWriter, fmt.Errorf("internal error, please report it: %v\n\n%s", failure, debug.Stack()))
			code = exitError
		}
	}()
	err := app.RunContext(ctx, flagsFirst(app, args))
	switch {
	case ctx.Err() != nil:
		if err == nil || errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
		printError(app.ErrWriter, err)
		return exitInterrupted
	case err == nil:
		return 0
	}
	if err.Error() != "" {
		printError(app.ErrWriter, withWorkingLine(err, app, args))
	}
	if answer, ok := err.(verdict); ok { //nolint:errorlint // Only a bare verdict has its own code.
		return answer.code
	}
	return exitError
}

// printError defuses control characters: an error may quote a file or a child.
func printError(w io.Writer, err error) {
	fmt.Fprintln(w, "orchestrate:", withoutControls(strings.TrimSpace(err.Error())))
}

func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
