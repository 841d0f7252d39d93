package jfr

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func jarOf(t *testing.T, files ...string) string {
	t.Helper()
	var content strings.Builder
	archive := zip.NewWriter(&content)
	for _, file := range files {
		if _, err := archive.Create(file); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "some.jar")
	if err := errors.Join(archive.Close(), os.WriteFile(path, []byte(content.String()), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOwnClasses(t *testing.T) {
	module := jarOf(t, "shop/Module.class")
	own := Subject{Own: []string{module}, Classes: []string{"shop.Bench.Nested"}, Classpath: []string{
		adaptertest.Tree(t, map[string]string{"shop/Loose.class": ""}), module, jarOf(t, "other/Library.class"),
		jarOf(t, "shop/Bench$Nested.class", "META-INF/versions/21/shop/Newer.class", "kotlin/Unit.class"),
	}}.ownClasses()
	for class, want := range map[string]bool{
		"shop.Loose": true, "shop.Module": true, "shop.Bench$Nested": true, "shop.Newer": true,
		"other.Library": false, "kotlin.Unit": false, "java.lang.String": false,
	} {
		if own[class] != want {
			t.Errorf("%s is own: %v", class, own[class])
		}
	}
}
