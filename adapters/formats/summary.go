package formats

import "github.com/orchestrate/orchestrate/schema"

// AddSummary gives a result all that a mean tells: that so many operations took so long in all.
// remedy says how to get the samples.
func AddSummary(result *schema.Result, meanNs, ops float64, remedy string) {
	var process schema.Process
	AddBatch(&process.Samples, meanNs*ops, ops)
	result.Processes = []schema.Process{process}
	result.Notes = append(result.Notes, schema.Warning{
		Code:    "summary-only",
		Message: "its file holds the harness's mean, and no samples",
		Advice:  "Use this time with care: its spread is unknown, and it gets no verdict. " + remedy,
	})
}
