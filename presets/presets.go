// Package presets embeds the named sets of measuring settings. It is not an API.
package presets

import "embed"

// Files holds one YAML file per preset, named after it.
//
//go:embed *.yaml
var Files embed.FS
