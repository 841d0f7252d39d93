package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/suite"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "write a working suite in four languages, to edit into your own",
		ArgsUsage: "[FOLDER]",
		Description: `Writes orchestrate.yaml and its sources into FOLDER, by default the current one. It never overwrites a file.

Example:
   orchestrate init
   orchestrate run --preset fast`,
		Action: func(c *cli.Context) error {
			if c.NArg() > 1 {
				return errors.New("init takes one folder; quote a name that holds spaces")
			}
			paths, err := suite.WriteStarter(cmp.Or(c.Args().First(), "."))
			if err != nil {
				return err
			}
			next := append([]string{"orchestrate", "run", "--preset", "fast"}, c.Args().Slice()...)
			_, err = fmt.Fprintf(c.App.Writer, "Wrote:\n  %s\n\nNext: %s\n", strings.Join(paths, "\n  "), shellquote.Join(next...))
			return err
		},
	}
}
