// Package gotest is an adapter. It is not an API.
package gotest

import "github.com/orchestrate/orchestrate/adapters"

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{Name: "gotest", Key: "gotest", NewImplementation: func() any { return new(adapters.Function) }}
