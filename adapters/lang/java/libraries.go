package java

import (
	"archive/zip"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// versionedName splits a name such as log4j-1.2-api-2.23.1 before its last version.
var versionedName = regexp.MustCompile(`^(.+)-(\d+\.\d.*)$|^(.+?)-(\d.*)$`)

// Libraries names the jars of a class path, and the artifacts that were merged into them.
func Libraries(classpath []string) (libraries []schema.Library) {
	for _, path := range classpath {
		if jar, err := zip.OpenReader(path); err == nil {
			libraries = append(libraries, librariesIn(jar, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))...)
			_ = jar.Close()
		}
	}
	return libraries
}

// librariesIn trusts what Maven recorded in the jar, then the jar's name, then its manifest.
func librariesIn(jar fs.FS, name string) (libraries []schema.Library) {
	records, _ := fs.Glob(jar, "META-INF/maven/*/*/pom.properties")
	for _, record := range records {
		if artifact := property(jar, record, "artifactId="); artifact != "" {
			libraries = append(libraries, schema.Library{Name: artifact, Version: property(jar, record, "version=")})
		}
	}
	own := schema.Library{Name: name}
	if match := versionedName.FindStringSubmatch(name); match != nil {
		own = schema.Library{Name: match[1] + match[3], Version: match[2] + match[4]}
	} else {
		own.Version = property(jar, "META-INF/MANIFEST.MF", "Implementation-Version:")
	}
	isRecorded := slices.ContainsFunc(libraries, func(l schema.Library) bool {
		return l.Name == own.Name || strings.HasPrefix(name, l.Name+"-"+l.Version)
	})
	if isRecorded || len(libraries) > 0 && own.Version == "" {
		return libraries
	}
	return append(libraries, own)
}

func property(jar fs.FS, file, prefix string) string {
	text, _ := fs.ReadFile(jar, file)
	for line := range strings.Lines(string(text)) {
		if value, found := strings.CutPrefix(line, prefix); found {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
