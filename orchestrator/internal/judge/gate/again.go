package gate

import (
	"github.com/orchestrate/orchestrate/schema"
)

// Recorded gives the limits that a stored gate was held to.
func Recorded(gate *schema.Gate) *File {
	file := &File{Strict: gate.Strict, name: gate.File, sha256: gate.SHA256}
	for _, threshold := range gate.Thresholds {
		file.thresholds = append(file.thresholds, located{threshold, flagPosition("the report's gate"), flagPosition("the report's gate")})
	}
	return file
}
