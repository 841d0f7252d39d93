// Package jsbench is an adapter. It is not an API.
package jsbench

import "github.com/orchestrate/orchestrate/adapters"

// Tinybench is registered in the catalog.
var Tinybench = &adapters.Adapter{Name: "tinybench", Key: "tinybench", NewImplementation: func() any { return new(adapters.Function) }}

// Mitata is registered in the catalog.
var Mitata = &adapters.Adapter{Name: "mitata", Key: "mitata", NewImplementation: func() any { return new(adapters.Function) }}
