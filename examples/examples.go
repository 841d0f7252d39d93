// Package examples embeds the suites that are built into the binary. The other
// folders here are suites that run as they are. It is not an API.
package examples

import "embed"

// Builtin holds the built-in suites with their sources.
//
//go:embed builtin service study
var Builtin embed.FS
