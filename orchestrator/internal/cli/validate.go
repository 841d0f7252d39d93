package cli

import "github.com/urfave/cli/v2"

func validateCommand() *cli.Command {
	return &cli.Command{Name: "validate"}
}
