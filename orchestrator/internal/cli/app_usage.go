package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/urfave/cli/v2"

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
	var names []string
	for _, command := range c.App.VisibleCommands() {
		names = append(names, command.Name)
	}
	name := c.Args().First()
	if namesSources([]string{name}) {
		return suite.Correct(fmt.Errorf("%s is a file, and a command must come first", name), name, "run", name)
	}
	near := closestName(name, names)
	err := fmt.Errorf("unknown command %q%s\nRun 'orchestrate --help' for the commands", name, didYouMean(near))
	if near != "" {
		return suite.Correct(err, name, near)
	}
	return err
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
	near := ""
	// Two slips would turn any short flag into one of ours.
	if len(name) > len("--ab") {
		near = closestName(name, longFlags(c.Command))
	}
	err = errors.New("unknown flag " + name + didYouMean(near) + help)
	if near != "" {
		return suite.Correct(err, name, near)
	}
	return strayFlag{err, strings.TrimLeft(name, "-")}
}

func longFlags(command *cli.Command) []string {
	var names []string
	for _, flag := range command.VisibleFlags() {
		names = append(names, "--"+flag.Names()[0])
	}
	return names
}

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return "; did you mean " + name + "?"
}

// closestName returns nothing if no name is near.
func closestName(typed string, names []string) string {
	suggestion, least := "", 3
	for _, name := range names {
		if distance := levenshtein.ComputeDistance(strings.ToLower(typed), name); distance < least {
			suggestion, least = name, distance
		}
	}
	return suggestion
}
