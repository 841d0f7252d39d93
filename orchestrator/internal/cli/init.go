package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/discover"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/sources"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "write a suite: of source files, of the benchmarks that a project has, or else an example",
		ArgsUsage: "[FOLDER | FILE...]",
		Description: `Writes orchestrate.yaml into FOLDER, by default the current one. If no benchmarks are found
there, it writes a working example in four languages, with its sources. It never overwrites a file.
Given source files, it writes the suite that the same line stands for with run.

Examples:
   orchestrate init
   orchestrate init sieve.go Sieve.java --param n=5000
   orchestrate run --preset fast`,
		Flags: append(fileFlags(), &cli.BoolFlag{Name: "example", Usage: "write the example even if the project has benchmarks"}),
		Action: func(c *cli.Context) error {
			var paths []string
			var err error
			next := []string{"orchestrate", "run", "--preset", "fast"}
			switch {
			case namesSources(c.Args().Slice()):
				paths, err = writeSuiteOfFiles(c)
			case c.IsSet("runtime"), c.IsSet("param"), c.IsSet("function"):
				err = errors.New("these flags need source files, as in: orchestrate init sieve.go --param n=5000")
			case c.NArg() > 1:
				err = errors.New("init takes one folder, or source files; quote a name that holds spaces")
			default:
				next = append(next, c.Args().Slice()...)
				paths, err = writeSuite(c, cmp.Or(c.Args().First(), "."))
			}
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(c.App.Writer, "Wrote:\n  %s\n\nNext: %s\n", strings.Join(paths, "\n  "), shellquote.Join(next...))
			return err
		},
	}
}

func writeSuiteOfFiles(c *cli.Context) ([]string, error) {
	if c.Bool("example") {
		return nil, suite.Correct(errors.New("--example writes sources of its own"), "--example")
	}
	if existing, found := suite.FileIn("."); found {
		return nil, fmt.Errorf("%s already exists, so nothing was written; rename or remove it first", existing)
	}
	if err := checkForMissingFlag(c, c.Args().Slice()); err != nil {
		return nil, err
	}
	text, err := sources.Suite(lineOf(c, c.Args().Slice()))
	if err != nil {
		return nil, err
	}
	path, err := suite.Write(".", text)
	return []string{path}, err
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
