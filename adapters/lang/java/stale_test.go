package java

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func TestASourceEditedAfterItsBuildIsNoted(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{"src/main/java/A.java": "", "target/classes/A.class": "", "target/dependency/b.jar": ""})
	classes, dependency := filepath.Join(dir, "target", "classes"), filepath.Join(dir, "target", "dependency", "b.jar")
	edit := func(after time.Duration) {
		if err := os.Chtimes(filepath.Join(dir, "src/main/java/A.java"), time.Time{}, time.Now().Add(after)); err != nil {
			t.Fatal(err)
		}
	}
	edit(-time.Hour)
	if notes := staleNotes([]string{classes}); len(notes) > 0 {
		t.Error(notes)
	}
	edit(time.Hour)
	if notes := staleNotes([]string{dependency}); len(notes) > 0 {
		t.Error(notes)
	}
	if notes := staleNotes([]string{classes, dependency}); len(notes) != 1 || !strings.HasPrefix(notes[0].Message, "A.java is newer") {
		t.Error(notes)
	}
}
