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
			&cli.StringSliceFlag{Name: "name", Aliases: []string{"n"}, Usage: "call a command `NAME` (once for each, in order); {PARAM} in it is filled in"},
			&cli.StringSliceFlag{Name: "prepare", Usage: "run `COMMAND` before every launch, untimed (once, or once for each command)"},
			&cli.StringSliceFlag{Name: "cleanup", Usage: "run `COMMAND` after every launch, untimed (once, or once for each command)"},
			&cli.StringSliceFlag{Name: "param", Usage: "measure with each value of `NAME=A,B,...` in place of {NAME} (repeatable)"},
			&cli.StringFlag{Name: "shell", Usage: "have `SHELL`, such as sh, interpret the commands; its start is timed too"},
			&cli.StringFlag{Name: "input", Usage: "give each launch `FILE` as its standard input", TakesFile: true},
			&cli.IntFlag{Name: "exit-code", Usage: "require every launch to end with `CODE`"},
			&cli.StringFlag{Name: "expect", Usage: "require every launch to print `TEXT`, apart from white space at both ends"},
			&cli.BoolFlag{Name: "same-output", Usage: "require all commands to print the same bytes"},
			&cli.StringFlag{Name: "baseline", Usage: "compare the others with the command called `NAME`"},
			&cli.StringFlag{Name: "preset", Usage: "start from the settings called `NAME`: " + strings.Join(suite.PresetNames(), ", ")},
		}, measureFlags()),
		Action: func(c *cli.Context) error {
			plan, err := execPlan(c)
			if err != nil {
				return err
			}
			return measureAndReport(c, plan)
		},
	}
}

func execPlan(c *cli.Context) (*suite.Plan, error) {
	implementations, err := execImplementations(c)
	if err != nil {
		return nil, err
	}
	names, err := commandNames(c)
	if err != nil {
		return nil, err
	}
	combinations, err := execParams(c)
	if err != nil {
		return nil, err
	}
	baseline := slices.Index(names, cmp.Or(c.String("baseline"), names[0]))
	if baseline < 0 {
		return nil, fmt.Errorf("--baseline %q names no command; they are called %q", c.String("baseline"), names)
	}
	commands := suite.Commands{Names: names, Named: len(c.StringSlice("name")), Baseline: baseline, Implementations: implementations}
	return commands.Plan(combinations, c.String("preset"))
}

func execImplementations(c *cli.Context) ([]*command.Implementation, error) {
	if c.NArg() == 0 {
		return nil, errors.New("exec needs a command to time, as in orchestrate exec 'sleep 0.1'")
	}
	prepare, prepareErr := forEachCommand(c, "prepare")
	cleanup, cleanupErr := forEachCommand(c, "cleanup")
	if err := cmp.Or(prepareErr, cleanupErr); err != nil {
		return nil, err
	}
	var implementations []*command.Implementation
	for i, line := range c.Args().Slice() {
		implementation := &command.Implementation{Run: line, Shell: c.String("shell"), Prepare: prepare[i], Cleanup: cleanup[i], Input: c.String("input")}
		if c.IsSet("exit-code") {
			implementation.ExitCode = new(c.Int("exit-code"))
		}
		if c.IsSet("expect") {
			implementation.Output = new(c.String("expect"))
		}
		if c.Bool("same-output") {
			implementation.Result = command.ResultDigest
		}
		if err := implementation.Validate(); err != nil {
			return nil, err
		}
		implementations = append(implementations, implementation)
	}
	return implementations, nil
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
