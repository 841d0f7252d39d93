package jfr

import (
	"archive/zip"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
)

// bundled are libraries that are known to be merged into a benchmark's jar.
var bundled = []string{"org.openjdk.jmh.infra", "org.openjdk.jmh.runner", "org.openjdk.jmh.util", "kotlin", "kotlinx", "scala"}

// releaseFolder holds the classes of a jar that are for a later Java.
var releaseFolder = regexp.MustCompile(`^META-INF/versions/\d+/`)

// ownClasses are those in folders, in the project's jars and in the jar of the benchmark's class.
func (s Subject) ownClasses() map[string]bool {
	own := map[string]bool{}
	// The benchmark's class may be nested, and written with dots.
	isBenchmark := func(class string) bool {
		return slices.Contains(s.Classes, class) || slices.Contains(s.Classes, strings.ReplaceAll(class, "$", "."))
	}
	for _, path := range s.Classpath {
		classes, isJar := classesIn(path)
		if isJar && !slices.Contains(s.Own, path) && !slices.ContainsFunc(classes, isBenchmark) {
			continue
		}
		for _, class := range classes {
			own[class] = !isJar || !Method{Class: class}.In(bundled...)
		}
	}
	return own
}

func classesIn(path string) (classes []string, isJar bool) {
	add := func(file string) {
		if name, found := strings.CutSuffix(releaseFolder.ReplaceAllString(file, ""), ".class"); found {
			classes = append(classes, strings.ReplaceAll(name, "/", "."))
		}
	}
	jar, err := zip.OpenReader(path)
	if err != nil {
		// What cannot be read here, the VM cannot load either.
		_ = fs.WalkDir(os.DirFS(path), ".", func(file string, _ fs.DirEntry, _ error) error {
			add(file)
			return nil
		})
		return classes, false
	}
	defer func() { _ = jar.Close() }()
	for _, file := range jar.File {
		add(file.Name)
	}
	return classes, true
}
