package schema

import _ "embed"

// SuiteJSONSchema describes suite files, for completion and checks in editors.
//
//go:embed suite.schema.json
var SuiteJSONSchema []byte
