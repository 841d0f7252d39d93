package jvm

import (
	"bytes"
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const pomName = "pom.xml"

// pom is the little of a pom.xml that tells which modules belong together.
type pom struct {
	text         []byte
	Artifact     string   `xml:"artifactId"`
	Group        string   `xml:"groupId"`
	ParentGroup  string   `xml:"parent>groupId"`
	Parent       string   `xml:"parent>artifactId"`
	Modules      []string `xml:"modules>module"`
	Dependencies []string `xml:"dependencies>dependency>artifactId"`
	// Groups has an entry for each of Dependencies.
	Groups   []string `xml:"dependencies>dependency>groupId"`
	Profiles []struct {
		ID      string   `xml:"id"`
		Modules []string `xml:"modules>module"`
		Text    string   `xml:",innerxml"`
	} `xml:"profiles>profile"`
}

// readPOM leaves it to Maven to say what is wrong with a file.
func readPOM(dir string) *pom {
	p := new(pom)
	p.text, _ = os.ReadFile(filepath.Join(dir, pomName))
	// What is read here is ASCII, whatever encoding the file declares.
	decoder := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8(p.text, nil)))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	decoder.Strict = false
	_ = decoder.Decode(p)
	return p
}

// needs takes a group that a property names for the right one.
func (p *pom) needs(other producer) bool {
	at := slices.Index(p.Dependencies, other.artifact)
	return other.group != "" && (p.Parent == other.artifact && p.ParentGroup == other.group ||
		at >= 0 && at < len(p.Groups) && (p.Groups[at] == other.group || strings.Contains(p.Groups[at], "$")))
}

// member is a module, with the profiles that bring it into the build.
type member struct {
	*pom
	profiles []string
}

// reactor is every module that a pom leads to, by folder.
type reactor map[string]member

func reactorOf(root string) reactor {
	r := reactor{}
	r.add(root, nil)
	return r
}

func (r reactor) add(dir string, profiles []string) {
	if strings.HasSuffix(dir, ".xml") {
		dir = filepath.Dir(dir)
	}
	if _, seen := r[dir]; seen || !has(dir, pomName) {
		return
	}
	p := readPOM(dir)
	r[dir] = member{p, profiles}
	for _, module := range p.Modules {
		r.add(filepath.Join(dir, strings.TrimSpace(module)), profiles)
	}
	for _, profile := range p.Profiles {
		for _, module := range profile.Modules {
			r.add(filepath.Join(dir, strings.TrimSpace(module)), append(slices.Clip(profiles), profile.ID))
		}
	}
}

// mavenRoot is the highest folder whose build lists the module or makes something
// that it needs. Benchmarks often stand apart from the build of the library they measure.
func mavenRoot(module string) string {
	root := module
	for _, dir := range upwards(module)[1:] {
		below := readPOM(root)
		for folder, m := range reactorOf(dir) {
			if folder == root || m.Artifact != "" && (m.Artifact == below.Parent || slices.Contains(below.Dependencies, m.Artifact)) {
				root = dir
				break
			}
		}
	}
	return root
}
