package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// flagsFirst moves a command's flags ahead of its positional arguments, because
// the library stops reading flags at the first of those. What follows -- stays
// positional.
func flagsFirst(app *cli.App, args []string) []string {
	if len(args) < 3 {
		return args
	}
	command := app.Command(args[1])
	if command == nil || command.SkipFlagParsing {
		return args
	}
	flags := slices.Clone(args[:2])
	var positionals []string
	for rest := args[2:]; len(rest) > 0; rest = rest[1:] {
		arg := rest[0]
		switch {
		case arg == "--":
			return slices.Concat(flags, []string{"--"}, positionals, rest[1:])
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			positionals = append(positionals, arg)
		case arg == "--help" || arg == "-h":
			return append(flags[:2], arg)
		case !takesValue(command, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case len(rest) == 1:
			// Left last, so that the library reports its missing value.
			return append(flags, arg)
		default:
			rest = rest[1:]
			flags = append(flags, arg, rest[0])
		}
	}
	return slices.Concat(flags, []string{"--"}, positionals)
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		described, ok := flag.(cli.DocGenerationFlag)
		return ok && described.TakesValue() && slices.Contains(flag.Names(), name)
	})
}

func helpOrUnknownCommand(c *cli.Context) error {
	if !c.Args().Present() {
		return cli.ShowAppHelp(c)
	}
	name := c.Args().First()
	if namesSources([]string{name}) {
		return suite.Correct(fmt.Errorf("%s is a file, and a command must come first", name), name, "run", name)
	}
	names := lists.Map(c.App.VisibleCommands(), func(command *cli.Command) string { return command.Name })
	near, _ := phrase.Nearest(name, names)
	return suite.CorrectToNearest(fmt.Errorf("unknown command %q%s\nRun 'orchestrate --help' for the commands", name, didYouMean(near)), name, name, names)
}

// explainUsageError replaces the library's habit of printing the whole help to
// standard output.
func explainUsageError(c *cli.Context, err error, _ bool) error {
	message := strings.Replace(err.Error(), " -", " --", 1)
	help := fmt.Sprintf("\nRun '%s --help' for usage", c.Command.HelpName)
	name, unknown := strings.CutPrefix(message, "flag provided but not defined: ")
	if !unknown {
		return errors.New(message + help)
	}
	bare := strings.TrimLeft(name, "-")
	// One slip would turn many a short flag into one of ours.
	if near, found := phrase.Nearest(bare, lists.Map(longFlags(c.Command), func(flag string) string { return flag[2:] })); found && len(bare) > 2 {
		return suite.Correct(errors.New("unknown flag "+name+didYouMean("--"+near)+help), name, "--"+near)
	}
	return strayFlag{errors.New("unknown flag " + name + help), bare}
}

func longFlags(command *cli.Command) []string {
	return lists.Map(command.VisibleFlags(), func(flag cli.Flag) string { return "--" + flag.Names()[0] })
}

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return "; did you mean " + name + "?"
}
