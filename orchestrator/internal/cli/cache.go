package cli

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

func cacheCommand() *cli.Command {
	return &cli.Command{
		Name:  "cache",
		Usage: "show how much room builds and toolchains take, or clean the builds away",
		Description: "Builds and installed dependencies may take " + cache.DefaultSize + ", or " + cache.SizeVariable + `.
Past that, those used longest ago are dropped. ORCHESTRATE_CACHE moves the folder.

Example:
   orchestrate cache --clean`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "clean", Usage: "drop every build that no run is using; toolchains stay", DisableDefaultText: true},
		},
		Action: showCache,
	}
}

func showCache(c *cli.Context) error {
	if c.Args().Present() {
		return errors.New("cache takes no arguments; to empty it, use orchestrate cache --clean")
	}
	usage, err := cache.Inspect(c.Bool("clean"))
	if err != nil {
		return err
	}
	size := func(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
	_, err = fmt.Fprintf(c.App.Writer, "folder      %s\nbuilds      %d, which take %s of at most %s\ntoolchains  %s\n",
		withoutControls(usage.Folder), usage.Builds, size(usage.BuildBytes), size(usage.Limit), size(usage.ToolchainBytes))
	return err
}
