package cli

import "github.com/urfave/cli/v2"

func proposeCommand() *cli.Command {
	return &cli.Command{Name: "propose"}
}
