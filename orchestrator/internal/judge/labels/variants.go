package labels

import "github.com/orchestrate/orchestrate/schema"

// Case is equal for the results among which comparisons are made. Those are a
// benchmark's, unless benchmarks are themselves the variants that are compared.
func (t *Table) Case(result *schema.Result) string {
	if t.variesItself(result) {
		return (&schema.Result{Params: result.Params}).Key()
	}
	return result.Key()
}

// Name is what a comparison calls a result that is its baseline.
func (t *Table) Name(result *schema.Result) string {
	if t.variesItself(result) {
		return result.Variant
	}
	return result.Runtime
}

func (t *Table) variesItself(result *schema.Result) bool {
	return t.Across == schema.AcrossVariant && result.Variant != ""
}
