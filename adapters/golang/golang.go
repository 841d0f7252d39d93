// Package golang is an adapter. It is not an API.
package golang

import "github.com/orchestrate/orchestrate/adapters"

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{Name: "go", Key: "go", NewImplementation: func() any { return new(adapters.Function) }}
