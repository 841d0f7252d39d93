package node

import "github.com/orchestrate/orchestrate/adapters"

var project = &adapters.Project{
	BuildFiles: []string{"package.json", "deno.json", "tsconfig.json", "*.[jt]s", "*.[cm][jt]s", "*.[jt]sx"},
	Leftovers:  []string{"node_modules"},
}
