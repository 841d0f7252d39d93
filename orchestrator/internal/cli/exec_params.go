package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

const maxExecCombinations = 10_000

// execParams gives every combination of the values of --param. Each must stand in one of uses.
func execParams(flags, uses []string) ([]schema.Params, error) {
	texts := strings.Join(uses, "\n")
	var axes [][]schema.Param
	combinations := 1
	for _, flag := range flags {
		axis, err := paramAxis(flag)
		if err != nil {
			return nil, err
		}
		name := axis[0].Name
		switch combinations *= len(axis); {
		case slices.ContainsFunc(axes, func(other []schema.Param) bool { return other[0].Name == name }):
			return nil, fmt.Errorf("--param %s is given twice; list all its values at once, as in %s=1,2", name, name)
		case !strings.Contains(texts, "{"+name+"}"):
			return nil, fmt.Errorf("--param %s is not used; write {%s} where its value belongs", name, name)
		case combinations > maxExecCombinations:
			return nil, fmt.Errorf("the params have more than the limit of %d combinations", maxExecCombinations)
		}
		axes = append(axes, axis)
	}
	return suite.Combine(axes), nil
}

func paramAxis(flag string) ([]schema.Param, error) {
	name, list, _ := strings.Cut(flag, "=")
	if name = strings.TrimSpace(name); name == "" || list == "" {
		return nil, fmt.Errorf("--param %q needs a name and values, as in level=1,6,9", flag)
	}
	var axis []schema.Param
	for _, text := range suite.SplitValues(list) {
		param := schema.Param{Name: name, Value: command.Typed(strings.TrimSpace(text))}
		if slices.Contains(axis, param) {
			return nil, fmt.Errorf("--param %s has the value %q twice; remove one", name, param.Text)
		}
		axis = append(axis, param)
	}
	return axis, nil
}
