package suite

import (
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
)

const variantKey = "variant"

// implementationsOf reads what a benchmark holds for one runtime: an
// implementation, or a list of them, each with the name of its variant.
func (r *runtimeSet) implementationsOf(runtime *Runtime, node yamlfile.Node) ([]Contender, error) {
	items := []yamlfile.Node{node}
	// A command may itself be written as a list of words.
	if node.IsList() && slices.ContainsFunc(node.Items(), yamlfile.Node.IsMapping) {
		items = node.Items()
	}
	var contenders []Contender
	for _, item := range items {
		if !item.Present() {
			return nil, node.Errorf("this list has an empty item; remove it")
		}
		contender, err := r.implementationOf(runtime, item)
		if err != nil {
			return nil, err
		}
		variant, err := variantOf(item, len(items) > 1)
		if err != nil {
			return nil, err
		}
		if contender.Runtime, err = r.withVariant(runtime, variant, item); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(contenders, func(other Contender) bool { return other.Runtime == contender.Runtime }) {
			return nil, item.Errorf("two variants are called %q; give each a name of its own, as in variant: NAME", variant)
		}
		contenders = append(contenders, contender)
	}
	return contenders, nil
}

// variantOf lets one of several implementations go by the name of its function.
func variantOf(item yamlfile.Node, oneOfSeveral bool) (string, error) {
	node := item.Get(variantKey)
	switch {
	case node.Present():
	case !oneOfSeveral:
		return "", nil
	case item.Get("function").Present():
		node = item.Get("function")
	default:
		return "", item.Errorf("each implementation in a list needs a name; add one, as in variant: NAME")
	}
	name, err := node.Text()
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(name), checkName(node, variantKey, name)
}

// withVariant returns the column of a runtime's variant, which all benchmarks share.
func (r *runtimeSet) withVariant(runtime *Runtime, variant string, at yamlfile.Node) (*Runtime, error) {
	if variant == "" {
		return runtime, nil
	}
	column := *runtime
	column.Name, column.Labels.Variant = runtime.Name+"/"+variant, variant
	known := r.columns[column.Name]
	switch {
	case r.find(column.Name) != nil, known != nil && known.Labels != column.Labels:
		return nil, at.Errorf("this variant would be called %q, as another runtime is; rename one of them", column.Name)
	case known != nil:
		return known, nil
	}
	r.columns[column.Name], r.variants[runtime] = &column, append(r.variants[runtime], &column)
	return &column, nil
}

// withVariants lists each runtime, followed by its variants.
func (r *runtimeSet) withVariants() []*Runtime {
	var columns []*Runtime
	for _, runtime := range r.all {
		columns = append(append(columns, runtime), r.variants[runtime]...)
	}
	return columns
}
