// Package cli holds the commands, one file each: flags in, text out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"
)

// The exit codes of the contract.
const (
	exitError       = 1
	exitThreshold   = 2
	exitInterrupted = 130
)

// errThreshold is returned when a limit was exceeded and nothing else went wrong.
var errThreshold = errors.New("a threshold failed")

// Main runs the command line and returns its exit code.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	app := &cli.App{Name: "orchestrate", Version: toolVersion(), DisableSliceFlagSeparator: true, ExitErrHandler: func(*cli.Context, error) {}}
	app.Commands = []*cli.Command{runCommand(), execCommand(), monitorCommand(), reportCommand(), importCommand(), compareCommand(), checkCommand(), proposeCommand(), validateCommand(), mergeCommand(), initCommand(), listCommand(), doctorCommand()}
	err := app.RunContext(ctx, args)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "orchestrate:", err)
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, errThreshold):
		return exitThreshold
	}
	return exitError
}

func toolVersion() string { return "dev" }
