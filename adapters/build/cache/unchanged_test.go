package cache_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

func TestOnlyOtherContentIsAChange(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{"lib/a.txt": "one"})
	key := cache.NewKey("test").Files(dir)
	if err := os.Chtimes(filepath.Join(dir, "lib/a.txt"), time.Time{}, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	if err := key.Unchanged(); err != nil {
		t.Error(err)
	}
	adaptertest.Write(t, dir, map[string]string{"lib/a.txt": "three"})
	adaptertest.WantError(t, key.Unchanged(), "a.txt changed")
}
