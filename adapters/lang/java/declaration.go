package java

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	packageClause = regexp.MustCompile("(?m)^[\\s\uFEFF]*package\\s+([\\pL\\pN_$.`]+)\\s*(?:;|/[/*]|$)")
	// kotlinTopLevel captures the kind and name of what is declared without an indent.
	kotlinTopLevel = regexp.MustCompile("(?m)^\uFEFF?" + `(?:(?:@\S+|[a-z]+) +)*(class|object|interface|fun) +(?:<.*?> *)?([\pL\pN_]+)`)
	resource       = regexp.MustCompile(`(^|/)src/[^/]+/resources/`)
	kotlinJvmName  = regexp.MustCompile(`@file:\s*JvmName\(\s*"([^"]+)"`)
)

// declaration is where a function is in a project's sources.
type declaration struct {
	// file is relative to the project.
	file        string
	packageName string
	// function is Class.method, with the class that the compiler makes.
	function string
	// inFull is true if the name that was sought left out no package.
	inFull bool
}

func (d declaration) fullName() string {
	return strings.TrimPrefix(d.packageName+"."+d.function, ".")
}

func (d declaration) module() string {
	module, _, _ := strings.Cut("/"+filepath.ToSlash(d.file), "/src/")
	return module
}

// declarationIn says whether a file has the class that a function's name begins with.
// Whether the class has the method is left to the harness.
func declarationIn(dir, file, function string) (declaration, bool) {
	extension := filepath.Ext(file)
	stem := strings.TrimSuffix(filepath.Base(file), extension)
	isCandidate := extension == ".kt" || extension == ".java" && slices.Contains(strings.Split(function, "."), stem)
	if !isCandidate || resource.MatchString(filepath.ToSlash(file)) {
		return declaration{}, false
	}
	text, _ := os.ReadFile(filepath.Join(dir, file)) // The build reports a file that cannot be read.
	d := declaration{file: file, packageName: packageOf(text)}
	d.function, d.inFull = strings.CutPrefix(function, d.packageName+".")
	d.inFull = d.inFull || d.packageName == ""
	class, _, hasClass := strings.Cut(d.function, ".")
	if extension == ".java" {
		return d, hasClass && class == stem
	}
	for _, match := range kotlinTopLevel.FindAllSubmatch(text, -1) {
		switch isFunction, name := string(match[1]) == "fun", string(match[2]); {
		case isFunction && (d.function == name || d.function == fileClass(stem, text)+"."+name):
			d.function = fileClass(stem, text) + "." + name
			return d, true
		case !isFunction && hasClass && class == name:
			return d, true
		}
	}
	return declaration{}, false
}

func packageOf(source []byte) string {
	if match := packageClause.FindSubmatch(source); match != nil {
		return strings.ReplaceAll(string(match[1]), "`", "")
	}
	return ""
}

// fileClass is the class in which Kotlin puts the top-level functions of a file.
func fileClass(stem string, source []byte) string {
	if match := kotlinJvmName.FindSubmatch(source); match != nil {
		return string(match[1])
	}
	name := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, stem) + "Kt")
	if unicode.IsDigit(name[0]) {
		return "_" + string(name)
	}
	name[0] = unicode.ToUpper(name[0])
	return string(name)
}
