package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

func execCommand() *cli.Command {
	return &cli.Command{
		Name:      "exec",
		Usage:     "time and compare whole commands, without a suite",
		ArgsUsage: "'COMMAND'...",
		Description: `Quote each command. They are launched in turns, without a shell unless --shell
names one, and compared with the first.

Examples:
   orchestrate exec 'gzip -1 -c README.md' 'gzip -9 -c README.md'
   orchestrate exec --shell sh --same-output 'sort -u words' 'sort words | uniq'
   orchestrate exec --param level=1,6,9 --cleanup 'rm words.gz' 'gzip -k -{level} words'`,
		Flags: slices.Concat([]cli.Flag{
			&cli.IntFlag{Name: "exit-code", Usage: "require every launch to end with `CODE`"},
			&cli.StringFlag{Name: "expect", Usage: "require every launch to print `TEXT`, apart from white space at both ends"},
			&cli.BoolFlag{Name: "same-output", Usage: "require all commands to print the same bytes"},
		}, commandFlags(), measureFlags()),
		Action: func(c *cli.Context) error {
			plan, err := execPlan(c)
			if err != nil {
				return err
			}
			return measureAndReport(c, plan)
		},
	}
}

// commandFlags are those that exec and http share.
func commandFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "name", Aliases: []string{"n"}, Usage: "call a command `NAME` (once for each, in order); {PARAM} in it is filled in"},
		&cli.StringSliceFlag{Name: "prepare", Usage: "run `COMMAND` before every launch, untimed (once, or once for each command)"},
		&cli.StringSliceFlag{Name: "cleanup", Usage: "run `COMMAND` after every launch, untimed (once, or once for each command)"},
		&cli.StringSliceFlag{Name: "param", Usage: "measure with each value of `NAME=A,B,...` in place of {NAME} (repeatable)"},
		&cli.StringFlag{Name: "shell", Usage: "have `SHELL`, such as sh, interpret the commands; its start is timed too"},
		&cli.StringFlag{Name: "input", Usage: "give each launch `FILE` as its standard input", TakesFile: true},
		&cli.StringFlag{Name: "baseline", Usage: "compare the others with the command called `NAME`"},
		&cli.StringFlag{Name: "preset", Usage: "start from the settings called `NAME`: " + strings.Join(suite.PresetNames(), ", ")},
	}
}

func execPlan(c *cli.Context) (*suite.Plan, error) {
	if c.NArg() == 0 {
		return nil, errors.New("exec needs a command to time, as in orchestrate exec 'sleep 0.1'")
	}
	commands := suite.Commands{Via: command.Adapter, Case: suite.Case{Benchmark: "exec", Check: true}}
	return commandsPlan(c, commands, c.StringSlice("param"), nil, func(line, prepare, cleanup string) validated {
		implementation := &command.Implementation{Run: line, Shell: c.String("shell"), Prepare: prepare, Cleanup: cleanup, Input: c.String("input")}
		if c.IsSet("exit-code") {
			implementation.ExitCode = new(c.Int("exit-code"))
		}
		if c.IsSet("expect") {
			implementation.Output = new(c.String("expect"))
		}
		if c.Bool("same-output") {
			implementation.Result = command.ResultDigest
		}
		return implementation
	})
}

type validated interface{ Validate() error }

// commandsPlan has a contender for each argument. Params must be used there, or in one of the other texts.
func commandsPlan(c *cli.Context, commands suite.Commands, params, texts []string, implement func(line, prepare, cleanup string) validated) (_ *suite.Plan, err error) {
	prepare, prepareErr := forEachCommand(c, "prepare")
	cleanup, cleanupErr := forEachCommand(c, "cleanup")
	if err := cmp.Or(prepareErr, cleanupErr); err != nil {
		return nil, err
	}
	for i, line := range c.Args().Slice() {
		implementation := implement(line, prepare[i], cleanup[i])
		if err := implementation.Validate(); err != nil {
			return nil, err
		}
		commands.Implementations = append(commands.Implementations, implementation)
	}
	if commands.Names, err = commandNames(c); err != nil {
		return nil, err
	}
	combinations, err := execParams(params, slices.Concat(texts, c.Args().Slice(), prepare, cleanup, []string{c.String("input")}))
	if err != nil {
		return nil, err
	}
	commands.Named = len(c.StringSlice("name"))
	if commands.Baseline = slices.Index(commands.Names, cmp.Or(c.String("baseline"), commands.Names[0])); commands.Baseline < 0 {
		return nil, fmt.Errorf("--baseline %q names no command; they are called %q", c.String("baseline"), commands.Names)
	}
	return commands.Plan(combinations, c.String("preset"))
}

// forEachCommand spreads a flag that was given once over all the commands.
func forEachCommand(c *cli.Context, flag string) ([]string, error) {
	switch values := c.StringSlice(flag); len(values) {
	case 0, 1:
		return slices.Repeat([]string{strings.Join(values, "")}, c.NArg()), nil
	case c.NArg():
		return values, nil
	default:
		return nil, fmt.Errorf("--%s is given %d times for %d commands; give it once, or once for each", flag, len(values), c.NArg())
	}
}

// commandNames calls a command by its own text unless --name was given for it. The
// same command may be given twice, to see how far two timings of it differ.
func commandNames(c *cli.Context) ([]string, error) {
	given := c.StringSlice("name")
	if len(given) > c.NArg() {
		return nil, fmt.Errorf("--name is given %d times for %d commands; quote each command as one argument", len(given), c.NArg())
	}
	var names []string
	for i, text := range slices.Concat(given, c.Args().Slice()[len(given):]) {
		base := strings.Join(strings.Fields(withoutControls(text)), " ")
		if i < len(given) && (base == "" || slices.Contains(names, base)) {
			return nil, fmt.Errorf("--name %q is empty or repeated; give each command a name of its own", text)
		}
		name := base
		for n := 2; slices.Contains(names, name); n++ {
			name = fmt.Sprintf("%s #%d", base, n)
		}
		names = append(names, name)
	}
	return names, nil
}
