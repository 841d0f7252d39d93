// Package java is an adapter. It is not an API.
package java

import "github.com/orchestrate/orchestrate/adapters"

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{Name: "java", Key: "java", NewImplementation: func() any { return new(adapters.Function) }}
