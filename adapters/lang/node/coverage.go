package node

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// Coverage sums up each of a project's modules without its comments, and without the functions
// that did not run and that no remaining code names.
var Coverage = &child.Coverage{
	Ask: func(command *child.Command, dir string) {
		command.Env = append(slices.Clone(command.Env), "NODE_V8_COVERAGE="+dir)
	},
	Read: readCoverage,
}

var (
	word    = regexp.MustCompile(`[\pL\d_$]+`)
	aliases = regexp.MustCompile(`([\w$]+) as ([\w$]+)`)
	// lists pass names on, and use none. Nor do strings. They are matched without white space.
	lists        = regexp.MustCompile(`"(\\.|[^"\\\n])*"|\b(import( \w+,)?|export)\{[^{}]*\}|\{[\w$,]*\}=require\(|\bexports=\{[\w$,]*\}|\bexports\.[\w$]+=[\w$]+;`)
	declarations = regexp.MustCompile(`(?m)(^|[;}])((export )?(async )?function[* ][\w$]+\([^(){}]*\)\{\$dormant\})+`)
)

// coveredScript is as V8 reports it. Offsets count the units of UTF-16.
type coveredScript struct {
	URL       string
	Functions []struct {
		FunctionName string
		Ranges       []span
	}
}

type span struct{ StartOffset, EndOffset, Count int }

func (s span) holds(inner span) bool {
	return s.StartOffset <= inner.StartOffset && inner.EndOffset <= s.EndOffset
}

// coveredModule has the functions that may be left out, in order and none within another.
type coveredModule struct {
	text    []uint16
	dormant []dormantFunction
}

type dormantFunction struct {
	span
	name string
}

func readCoverage(dir string) map[string]string {
	// Each worker thread writes a file of its own.
	files, _ := os.ReadDir(dir)
	if len(files) != 1 {
		return nil
	}
	var coverage struct{ Result []coveredScript }
	if text, err := os.ReadFile(filepath.Join(dir, files[0].Name())); err != nil || json.Unmarshal(text, &coverage) != nil {
		return nil
	}
	modules := map[string]*coveredModule{}
	for _, script := range coverage.Result {
		address, err := url.Parse(script.URL)
		if err != nil || address.Scheme != "file" || strings.Contains(address.Path, "/node_modules/") || strings.Contains(address.Path, "/builds/node-") {
			continue
		}
		module := script.module(address.Path)
		if _, twice := modules[address.Path]; twice || module == nil {
			return nil
		}
		modules[address.Path] = module
	}
	return sumsOf(modules)
}

// module is nil if what ran is not the file's own text, as where a loader has compiled it.
func (s coveredScript) module(path string) *coveredModule {
	text, _ := os.ReadFile(path)
	m := &coveredModule{text: utf16.Encode([]rune(string(text)))}
	if len(s.Functions) == 0 || s.Functions[0].Ranges[0].StartOffset != 0 || s.Functions[0].Ranges[0].EndOffset != len(m.text) {
		return nil
	}
	var ran []span
	for _, function := range s.Functions[1:] {
		if whole := function.Ranges[0]; whole.Count > 0 {
			ran = append(ran, whole)
		}
	}
	end := 0
	for _, function := range s.Functions[1:] {
		f := dormantFunction{span: function.Ranges[0]}
		if words := word.FindAllString(function.FunctionName, -1); len(words) > 0 {
			f.name = words[len(words)-1]
		}
		// A callback in code that ran has no name by which a rare use of it would show.
		callback := f.name == "" && slices.ContainsFunc(ran, func(outer span) bool { return outer.holds(f.span) })
		if f.StartOffset >= end && !callback && !slices.ContainsFunc(ran, f.holds) && !strings.HasPrefix(function.FunctionName, "<") && stub(m.part(f.StartOffset, f.EndOffset)) != "" {
			m.dormant, end = append(m.dormant, f), f.EndOffset
		}
	}
	return m
}

func (m *coveredModule) part(from, to int) string { return string(utf16.Decode(m.text[from:to])) }

// stub keeps a function's name and parameters, which can be asked for. It is empty if they cannot be found.
func stub(function string) string {
	depth := 0
	for i, letter := range function {
		switch rest := function[i:]; {
		case letter == '(':
			depth++
		case letter == ')':
			depth--
		case depth != 0:
		case strings.HasPrefix(rest, "=>"):
			return function[:i] + "=>$dormant"
		case letter == '{' && strings.HasSuffix(strings.TrimSpace(function[:i]), ")") && !strings.HasPrefix(function, "class"):
			return function[:i] + "{$dormant}"
		}
	}
	return ""
}

// live is the module with stubs for its dormant functions, and no comment or white space.
func (m *coveredModule) live() (string, bool) {
	var text strings.Builder
	at := 0
	for _, f := range m.dormant {
		text.WriteString(m.part(at, f.StartOffset) + stub(m.part(f.StartOffset, f.EndOffset)))
		at = f.EndOffset
	}
	text.WriteString(m.part(at, len(m.text)))
	result := api.Transform(text.String(), api.TransformOptions{MinifyWhitespace: true, LegalComments: api.LegalCommentsNone, IgnoreAnnotations: true, Charset: api.CharsetUTF8})
	return string(result.Code), len(result.Errors) == 0
}

// sumsOf first wakes every function that live code names, since a short process may not take a rare path.
func sumsOf(modules map[string]*coveredModule) map[string]string {
	for {
		sums, mentions := map[string]string{}, map[string]int{}
		for path, m := range modules {
			text, parsed := m.live()
			if !parsed {
				return nil
			}
			names := word.FindAllString(lists.ReplaceAllString(text, " "), -1)
			for _, name := range names {
				mentions[name]++
			}
			for _, alias := range aliases.FindAllStringSubmatch(text, -1) {
				if slices.Contains(names, alias[2]) {
					mentions[alias[1]]++
				}
			}
			for _, f := range m.dormant {
				mentions[f.name]-- // Its own definition is no use of it.
			}
			text = strings.TrimRight(declarations.ReplaceAllString(text, "$1"), ";\n")
			sums[path] = fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
		}
		woken := false
		for _, m := range modules {
			before := len(m.dormant)
			m.dormant = slices.DeleteFunc(m.dormant, func(f dormantFunction) bool { return mentions[f.name] > 0 })
			woken = woken || len(m.dormant) < before
		}
		if !woken {
			return sums
		}
	}
}
