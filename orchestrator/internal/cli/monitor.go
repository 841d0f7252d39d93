package cli

import "github.com/urfave/cli/v2"

func monitorCommand() *cli.Command {
	return &cli.Command{Name: "monitor"}
}
