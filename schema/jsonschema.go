package schema

import _ "embed" // for JSONSchema

//go:generate go run ./internal/generate

// JSONSchema describes a report in JSON Schema, draft 2020-12.
//
//go:embed report.schema.json
var JSONSchema []byte
