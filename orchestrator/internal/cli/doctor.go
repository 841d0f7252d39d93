package cli

import (
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/noise"
)

// The toolchains behind the built-in suite, and those behind the study and the tests.
var (
	defaultToolchains = []string{"go", "java", "dotnet-sdk", "node", "aspnet"}
	allToolchains     = []string{"go", "java@17", "java@25", "dotnet-sdk@10", "dotnet@8", "aspnet", "mono", "node", "deno", "bun", "python", "pypy", "rust", "cpp", "cmake"}
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:      "doctor",
		Usage:     "show the toolchains found and how noisy this machine is, or install toolchains",
		ArgsUsage: "[NAME[@VERSION]...]",
		Description: `Without --install, doctor changes nothing. With it, toolchains that are missing
come from conda-forge, through micromamba, mamba or conda, into a per-user cache.

Examples:
   orchestrate doctor
   orchestrate doctor --install                  Go, Java, .NET, ASP.NET Core and Node
   orchestrate doctor --install java@21 deno     just these
   orchestrate doctor --install all              ` + strings.Join(allToolchains, " "),
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "install", Usage: "install the named toolchains, or those of the built-in suite, where missing", DisableDefaultText: true},
		},
		Action: doctor,
	}
}

func doctor(c *cli.Context) error {
	if c.Bool("install") {
		return installToolchains(c)
	}
	if c.Args().Present() {
		return errors.New("doctor takes names only with --install")
	}
	// The load is read before looking for toolchains adds to it.
	findings := append(noise.Inspect(c.Context), noise.Measure())
	if err := printToolchains(c); err != nil {
		return err
	}
	return printNoise(c, findings)
}

func printNoise(c *cli.Context, findings []noise.Finding) error {
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nnoise\tstate")
	for _, finding := range findings {
		fmt.Fprintf(table, "%s\t%s\n", finding.Source, finding.State)
		if finding.Advice != "" {
			fmt.Fprintf(table, "\t→ %s\n", finding.Advice)
		}
	}
	return table.Flush()
}

func printToolchains(c *cli.Context) error {
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "toolchain\tversion\tused\tfound in\tpath")
	for _, kind := range toolchain.Kinds {
		usual, err := kind.Find(c.Context, adapters.Runtime{})
		if err != nil {
			fmt.Fprintf(table, "%s\tmissing\t\t\t%s\n", kind.Name, withoutControls(err.Error()))
		}
		for _, found := range toolchain.All(c.Context, kind) {
			used := "if named"
			if found == usual {
				used = "by default"
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", kind.Name, found.Version, used, found.Origin, withoutControls(found.Path))
		}
	}
	return table.Flush()
}

// installToolchains goes on after a failure, since one platform may lack one package.
func installToolchains(c *cli.Context) error {
	requests, err := installRequests(c.Args().Slice())
	if err != nil {
		return err
	}
	var failures []error
	var noInstaller error
	for _, request := range requests {
		found, err := request.Kind.Find(c.Context, adapters.Runtime{Version: request.Version})
		if err != nil {
			found, err = installToolchain(c, request)
		}
		switch {
		case c.Err() != nil:
			return err
		case errors.Is(err, toolchain.ErrNoInstaller):
			noInstaller = fmt.Errorf("\nOr let doctor install them: %w", err)
			failures = append(failures, &adapters.MissingError{What: request.Title(), Remedy: request.ByHand()})
		case err != nil:
			failures = append(failures, err)
		default:
			fmt.Fprintf(c.App.Writer, "%s %s is ready: %s\n", request.Kind.Title, found.Version, withoutControls(found.Path))
		}
	}
	return errors.Join(append(failures, noInstaller)...)
}

func installToolchain(c *cli.Context, request toolchain.Request) (adapters.Toolchain, error) {
	if err := request.Installable(); err != nil {
		return adapters.Toolchain{}, err
	}
	fmt.Fprintf(c.App.ErrWriter, "Installing %s from conda-forge...\n", request.Title())
	return toolchain.Install(c.Context, request)
}

func installRequests(names []string) ([]toolchain.Request, error) {
	switch {
	case len(names) == 0:
		names = defaultToolchains
	case len(names) == 1 && strings.EqualFold(names[0], "all"):
		names = allToolchains
	}
	requests := make([]toolchain.Request, len(names))
	for i, name := range names {
		var err error
		if requests[i], err = toolchain.ParseRequest(name); err != nil {
			return nil, err
		}
	}
	return requests, nil
}
