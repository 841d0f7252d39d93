// Package node is an adapter. It is not an API.
package node

import "github.com/orchestrate/orchestrate/adapters"

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{Name: "node", Key: "js", NewImplementation: func() any { return new(adapters.Function) }}

// Deno is registered in the catalog.
var Deno = &adapters.Adapter{Name: "deno", Key: "js", NewImplementation: func() any { return new(adapters.Function) }}

// Bun is registered in the catalog.
var Bun = &adapters.Adapter{Name: "bun", Key: "js", NewImplementation: func() any { return new(adapters.Function) }}
