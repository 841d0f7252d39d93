// Command orchestrate compares runtimes on your code and says how far the
// answer can be trusted.
package main

import (
	"os"

	"github.com/orchestrate/orchestrate/orchestrator/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args))
}
