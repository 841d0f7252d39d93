// Package command is an adapter. It is not an API.
package command

import "github.com/orchestrate/orchestrate/adapters"

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{Name: "command", Key: "command", NewImplementation: func() any { return new(adapters.Function) }}
