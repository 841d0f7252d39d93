package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/discover"
	"github.com/orchestrate/orchestrate/orchestrator/internal/suite"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "write a suite: of the benchmarks that a project has, or else an example",
		ArgsUsage: "[FOLDER]",
		Description: `Writes orchestrate.yaml into FOLDER, by default the current one. If no benchmarks are found
there, it writes a working example in four languages, with its sources. It never overwrites a file.

Example:
   orchestrate init
   orchestrate run --preset fast`,
		Flags: []cli.Flag{&cli.BoolFlag{Name: "example", Usage: "write the example even if the project has benchmarks"}},
		Action: func(c *cli.Context) error {
			if c.NArg() > 1 {
				return errors.New("init takes one folder; quote a name that holds spaces")
			}
			paths, err := writeSuite(c, cmp.Or(c.Args().First(), "."))
			if err != nil {
				return err
			}
			next := append([]string{"orchestrate", "run", "--preset", "fast"}, c.Args().Slice()...)
			_, err = fmt.Fprintf(c.App.Writer, "Wrote:\n  %s\n\nNext: %s\n", strings.Join(paths, "\n  "), shellquote.Join(next...))
			return err
		},
	}
}

func writeSuite(c *cli.Context, dir string) ([]string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() || c.Bool("example") {
		return suite.WriteStarter(dir)
	}
	text, problems, err := discover.Suite(c.Context, dir, catalog.All)
	if errors.Is(err, discover.ErrNone) {
		return suite.WriteStarter(dir)
	} else if err != nil {
		return nil, err
	}
	for _, problem := range problems {
		fmt.Fprintln(c.App.ErrWriter, withoutControls(problem.Error()))
	}
	path, err := suite.Write(dir, text)
	return []string{path}, err
}
