// Package jmh is an adapter. It is not an API.
package jmh

import "github.com/orchestrate/orchestrate/adapters"

const adapterName = "jmh"

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{Name: "jmh", Key: "jmh", NewImplementation: func() any { return new(adapters.Function) }}
