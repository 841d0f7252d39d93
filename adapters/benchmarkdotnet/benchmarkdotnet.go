// Package benchmarkdotnet is an adapter. It is not an API.
package benchmarkdotnet

import "github.com/orchestrate/orchestrate/adapters"

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{Name: "benchmarkdotnet", Key: "benchmarkdotnet", NewImplementation: func() any { return new(adapters.Function) }}
