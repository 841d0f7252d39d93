package cli

import "github.com/urfave/cli/v2"

func listCommand() *cli.Command {
	return &cli.Command{Name: "list"}
}
