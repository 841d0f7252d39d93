//go:build unix

package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func TestAFailedWriteLeavesTheOldFileAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, WriteFile("out", writing("old")))
	err := WriteFile("out", func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return errors.New("gave up")
	})
	wantError(t, err, "cannot write out: gave up")
	must(t, CheckWritable("out"))
	must(t, CheckWritable("other"))
	if entries, _ := os.ReadDir("."); len(entries) != 1 || content(t, "out") != "old" {
		t.Errorf("the folder holds %v, and out %.20q", entries, content(t, "out"))
	}
}

func TestWriteFileKeepsLinksAndPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("real/deep", 0o777))
	must(t, os.Symlink("real/deep", "folder"))
	must(t, os.Symlink("../target", "folder/link"))
	must(t, WriteFile("folder/link", writing("first")))
	must(t, os.Chmod("real/target", 0o640))
	must(t, WriteFile("folder/link", writing("second")))
	info, err := os.Stat("real/target")
	must(t, err)
	if got := content(t, "real/target"); got != "second" || info.Mode() != 0o640 {
		t.Errorf("the target holds %q with mode %v", got, info.Mode())
	}
}

func TestWriteFileWritesIntoAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, unix.Mkfifo(path, 0o600))
	must(t, CheckWritable(path))
	written := make(chan error)
	go func() { written <- WriteFile(path, writing("text")) }()
	if got := content(t, path); got != "text" {
		t.Errorf("read %q", got)
	}
	must(t, <-written)
}

func TestWriteFileAppendsToRedirectedStandardOutput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	log, err := os.Create(path)
	must(t, err)
	defer log.Close()
	must(t, writing("table, ")(log))
	stdout := os.Stdout
	os.Stdout = log
	err = WriteFile(path, writing("report"))
	os.Stdout = stdout
	must(t, err)
	if got := content(t, path); got != "table, report" {
		t.Errorf("standard output holds %q", got)
	}
}

func TestCheckWritableRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", nil, 0o666))
	must(t, os.Symlink("loop", "loop"))
	for path, want := range map[string]string{
		"":            "the file name is empty",
		".":           "cannot write .: is a directory",
		"no/out.json": "cannot write no/out.json: its folder does not exist",
		"new/":        "its folder does not exist",
		"file/out":    "not a directory",
		"loop":        "too many levels of symbolic links",
	} {
		wantError(t, CheckWritable(path), want)
	}
}
