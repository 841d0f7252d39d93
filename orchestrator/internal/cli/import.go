package cli

import (
	"encoding/json"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/schema"
)

func importCommand() *cli.Command {
	return &cli.Command{Name: "import"}
}

// loadReport reads a report as it was stored.
func loadReport(path string) (*schema.Report, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	report := new(schema.Report)
	return report, json.Unmarshal(data, report)
}
