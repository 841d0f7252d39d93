// Package dotnet is an adapter. It is not an API.
package dotnet

import "github.com/orchestrate/orchestrate/adapters"

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{Name: "dotnet", Key: "csharp", NewImplementation: func() any { return new(adapters.Function) }}

// Mono is registered in the catalog.
var Mono = &adapters.Adapter{Name: "mono", Key: "csharp", NewImplementation: func() any { return new(adapters.Function) }}

// Framework is registered in the catalog.
var Framework = &adapters.Adapter{Name: "netfx", Key: "csharp", NewImplementation: func() any { return new(adapters.Function) }}
