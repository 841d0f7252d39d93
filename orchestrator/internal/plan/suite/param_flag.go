package suite

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

// ParamFlag is a value of --param, such as n=100,5000.
type ParamFlag struct {
	Name string
	// Values are as a suite would list them, so their spelling gives their type.
	Values *yaml.Node

	typed string
	axis  []schema.Param
}

// ParseParams reads the values of --param.
func ParseParams(flags []string) ([]ParamFlag, error) {
	var params []ParamFlag
	for _, flag := range flags {
		name, list, _ := strings.Cut(flag, "=")
		if name = strings.TrimSpace(name); name == "" || list == "" {
			return nil, fmt.Errorf("--param %q needs a name and values, as in n=100,5000", flag)
		}
		if slices.ContainsFunc(params, func(other ParamFlag) bool { return other.Name == name }) {
			return nil, fmt.Errorf("--param %s is given twice; list all its values at once, as in %s=1,2", name, name)
		}
		param := ParamFlag{Name: name, typed: flag, Values: &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}}
		for _, text := range SplitValues(list) {
			if text = strings.TrimSpace(text); text == "" {
				return nil, fmt.Errorf(`--param %s has an empty value; remove a comma, or write "" for an empty string`, name)
			}
			param.Values.Content = append(param.Values.Content, scalarOf(text))
		}
		if err := param.readAxis(); err != nil {
			return nil, err
		}
		params = append(params, param)
	}
	return params, nil
}

// SplitValues splits at commas, except that \, is a comma within a value. Any
// other backslash stays, for the sake of Windows's paths.
func SplitValues(list string) []string {
	var values []string
	for text := range strings.SplitSeq(list, ",") {
		if last := len(values) - 1; last >= 0 && strings.HasSuffix(values[last], `\`) {
			values[last] = strings.TrimSuffix(values[last], `\`) + "," + text
		} else {
			values = append(values, text)
		}
	}
	return values
}

func scalarOf(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	if quoted := len(text) > 1 && text[0] == '"' && strings.Index(text[1:], `"`) == len(text)-2; quoted {
		node.Value, node.Style = text[1:len(text)-1], yaml.DoubleQuotedStyle
	} else if node.ShortTag() == "!!null" {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func (p *ParamFlag) readAxis() error {
	content, err := yaml.Marshal(map[string]*yaml.Node{p.Name: p.Values})
	if err != nil {
		return fmt.Errorf("--param %s: %w", p.Name, err)
	}
	root, err := yamlfile.Parse("--param", "", content)
	if err != nil {
		return err
	}
	axes, err := axesOf(root)
	if err != nil {
		// A flag has no lines.
		return fmt.Errorf("--param: %s", strings.TrimPrefix(err.Error(), "--param:1: "))
	}
	p.axis = axes[0]
	for i, param := range p.axis {
		if slices.Contains(p.axis[:i], param) {
			return fmt.Errorf("--param %s has the value %s twice; remove one", p.Name, param.Text)
		}
	}
	return nil
}

// withFlags replaces the values of the params that flags name. A value takes the type of
// those in the suite where it can, since that is what the function takes.
func withFlags(axes [][]schema.Param, flags []ParamFlag) [][]schema.Param {
	replaced := slices.Clone(axes)
	for i, axis := range axes {
		at := slices.IndexFunc(flags, func(flag ParamFlag) bool { return flag.Name == axis[0].Name })
		if at < 0 {
			continue
		}
		replaced[i] = slices.Clone(flags[at].axis)
		allStrings := !slices.ContainsFunc(axis, func(param schema.Param) bool { return param.Type != schema.TypeString })
		for j := range replaced[i] {
			switch param := &replaced[i][j]; {
			case allStrings:
				param.Type, param.Text = schema.TypeString, flags[at].Values.Content[j].Value
			case param.Type == schema.TypeInt && axis[0].Type == schema.TypeFloat:
				param.Type = schema.TypeFloat
			}
		}
	}
	return replaced
}

// checkParamsUsed refuses a flag that would change nothing.
func (p *Plan) checkParamsUsed(flags []ParamFlag) error {
	var names []string
	for _, c := range p.Cases {
		for _, param := range c.Params {
			lists.Include(&names, param.Name)
		}
	}
	for _, flag := range flags {
		switch {
		case slices.Contains(names, flag.Name):
		case len(names) == 0:
			return fmt.Errorf("--param %s replaces values under a benchmark's params, and these have none; another harness's own are chosen with --filter", flag.Name)
		default:
			return notAmong("none of these benchmarks has the param", flag.Name, flag.typed, names)
		}
	}
	return nil
}
