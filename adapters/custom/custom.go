// Package custom is an adapter. It is not an API.
package custom

import "github.com/orchestrate/orchestrate/adapters"

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{Name: "custom", Key: "custom", NewImplementation: func() any { return new(adapters.Function) }}
