package dotnet

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// manifest is a project's .deps.json.
type manifest struct {
	Libraries map[string]struct{ Type string }
	// Targets gives the files of each library.
	Targets map[string]map[string]struct{ Runtime map[string]struct{} }
}

func manifestOf(assembly string) (read manifest) {
	// A project for .NET Framework has no such file, and its libraries stay unknown.
	text, _ := os.ReadFile(strings.TrimSuffix(assembly, filepath.Ext(assembly)) + ".deps.json")
	_ = json.Unmarshal(text, &read)
	return read
}

// Projects names the assemblies that were built from source together with a project's own.
func Projects(assembly string) (names []string) {
	manifest := manifestOf(assembly)
	for _, target := range manifest.Targets {
		for id, library := range target {
			for file := range library.Runtime {
				if manifest.Libraries[id].Type == "project" {
					names = append(names, strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
				}
			}
		}
	}
	return names
}

// Packages names what the build of a project's assembly took from NuGet or by reference.
func Packages(assembly string) (libraries []schema.Library) {
	own := map[string]bool{}
	for id, library := range manifestOf(assembly).Libraries {
		name, version, _ := strings.Cut(id, "/")
		libraries = append(libraries, schema.Library{Name: name, Version: version})
		if library.Type == "project" {
			// The SDK lists a project whose assembly is renamed a second time, with this suffix.
			own[name], own[name+".Reference"] = true, true
		}
	}
	return slices.DeleteFunc(libraries, func(library schema.Library) bool { return own[library.Name] })
}

// referenced names DLLs by the product version that Windows shows for them.
func referenced(dlls []string) (libraries []schema.Library) {
	for _, dll := range dlls {
		content, _ := os.ReadFile(dll) // The build has read it.
		libraries = append(libraries, schema.Library{Name: strings.TrimSuffix(filepath.Base(dll), filepath.Ext(dll)), Version: productVersion(content)})
	}
	return libraries
}

// productVersion reads the version resource, whose texts are in UTF-16 and padded with zeros.
func productVersion(dll []byte) string {
	wide := func(text string) []byte {
		return []byte(strings.Join(strings.Split(text, ""), "\x00") + "\x00\x00\x00")
	}
	_, resource, _ := bytes.Cut(dll, wide("VS_VERSION_INFO"))
	_, value, _ := bytes.Cut(resource, wide("ProductVersion"))
	value, _, _ = bytes.Cut(bytes.TrimLeft(value, "\x00"), []byte{0, 0})
	// After a plus or a space comes the commit.
	version, _, _ := strings.Cut(strings.ReplaceAll(strings.ReplaceAll(string(value), "\x00", ""), " ", "+"), "+")
	if version == "0.0.0.0" { // What the compiler writes when it is given none.
		return ""
	}
	return strings.ToValidUTF8(version, "")
}
