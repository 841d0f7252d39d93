package suite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

const maxParams = 32

// powerOfTen matches whole numbers from 1e0 to 999e15, which all fit 64 bits.
var powerOfTen = regexp.MustCompile(`^([1-9]\d{0,2})[eE]\+?(\d|1[0-5])$`)

// axesOf returns the values of each param, in the suite's order.
func axesOf(params yamlfile.Node) ([][]schema.Param, error) {
	entries, err := params.Entries()
	if err != nil {
		return nil, err
	}
	if len(entries) > maxParams {
		return nil, params.Errorf("%d params are past the limit of %d", len(entries), maxParams)
	}
	axes := make([][]schema.Param, len(entries))
	for i, entry := range entries {
		if axes[i], err = axisOf(entry); err != nil {
			return nil, err
		}
	}
	return axes, nil
}

func axisOf(entry yamlfile.Entry) ([]schema.Param, error) {
	if err := checkName(entry.At, "param", entry.Key); err != nil {
		return nil, err
	}
	var axis []schema.Param
	for _, item := range entry.Value.Items() {
		value, err := item.Value()
		if err != nil {
			return nil, err
		}
		// As an integer, 1e6 suits a function that takes either kind of number.
		if power := powerOfTen.FindStringSubmatch(value.Text); value.Type == schema.TypeFloat && power != nil {
			zeros, _ := strconv.Atoi(power[2])
			value = schema.Value{Type: schema.TypeInt, Text: power[1] + strings.Repeat("0", zeros)}
		}
		if value.Type == schema.TypeInt {
			if _, err := strconv.ParseInt(value.Text, 10, 64); err != nil {
				return nil, item.Errorf("%s does not fit a 64-bit integer; quote it to pass a string", value.Text)
			}
		}
		axis = append(axis, schema.Param{Name: entry.Key, Value: value})
	}
	if len(axis) == 0 {
		return nil, entry.At.Errorf("the param %q has no values; write them as in n: [10, 100]", entry.Key)
	}
	// In [0.5, 1, 2] every value is meant as a float.
	if slices.ContainsFunc(axis, func(param schema.Param) bool { return param.Type == schema.TypeFloat }) {
		for i := range axis {
			if axis[i].Type == schema.TypeInt {
				axis[i].Type = schema.TypeFloat
			}
		}
	}
	return axis, nil
}

// Combine returns every combination, with the last param changing fastest.
func Combine(axes [][]schema.Param) []schema.Params {
	combinations := []schema.Params{nil}
	for _, axis := range axes {
		var longer []schema.Params
		for _, params := range combinations {
			for _, param := range axis {
				longer = append(longer, append(slices.Clip(params), param))
			}
		}
		combinations = longer
	}
	return combinations
}

// expectations returns the expected value of each combination, or nil for it.
func expectations(expect yamlfile.Node, combinations []schema.Params) ([]*schema.Value, error) {
	nodes, err := spread(expect, combinations)
	if err != nil {
		return nil, err
	}
	values := make([]*schema.Value, len(nodes))
	for i, node := range nodes {
		if !node.Present() {
			continue
		}
		value, err := node.Value()
		if err != nil {
			return nil, err
		}
		values[i] = &value
	}
	return values, nil
}

// spread gives each combination its part of expect.
func spread(expect yamlfile.Node, combinations []schema.Params) ([]yamlfile.Node, error) {
	switch {
	case expect.IsMapping():
		return spreadByName(expect, combinations)
	case !expect.IsList():
		return slices.Repeat([]yamlfile.Node{expect}, len(combinations)), nil
	case len(expect.Items()) != len(combinations):
		return nil, expect.Errorf("a list under expect needs one value for each combination of params, which is %d, not %d", len(combinations), len(expect.Items()))
	}
	return expect.Items(), nil
}

func spreadByName(expect yamlfile.Node, combinations []schema.Params) ([]yamlfile.Node, error) {
	entries, err := expect.Entries()
	if err != nil {
		return nil, err
	}
	names := make([]string, len(combinations))
	positions := map[string]int{}
	for i, params := range combinations {
		names[i] = params.String()
		positions[names[i]] = i
	}
	nodes := make([]yamlfile.Node, len(combinations))
	for _, entry := range entries {
		i, known := positions[entry.Key]
		if !known {
			return nil, entry.At.Errorf("expect names %q, which is no combination of params; write them as in {%s: VALUE}", entry.Key, strings.Join(names[:min(len(names), 3)], ": VALUE, "))
		}
		nodes[i] = entry.Value
	}
	return nodes, nil
}
