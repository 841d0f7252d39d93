//go:build ignore

// This stands in for Git for Windows under Wine. It runs the host's git, and
// translates the paths that go in and come out.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/kballard/go-shellquote"
)

var (
	driveC      = os.Getenv("WINEPREFIX") + "/drive_c"
	windowsPath = regexp.MustCompile(`(?i)\bC:[\\/].*`)
)

func main() {
	dir := must(os.MkdirTemp(`C:\windows\temp`, "git")) // It goes with Wine's prefix.
	path := func(name string) string { return filepath.Join(dir, name) }
	quoted := func(name string) string { return shellquote.Join(toHost(path(name))) }

	words := []string{"/usr/bin/env", "-i", "PATH=/usr/bin:/bin"}
	if index := os.Getenv("GIT_INDEX_FILE"); index != "" {
		words = append(words, "GIT_INDEX_FILE="+index)
	}
	words = append(append(words, "git", "-C", must(os.Getwd())), os.Args[1:]...)
	for i, word := range words {
		words[i] = toHost(word)
	}
	script := fmt.Sprintf("%s >%s 2>%s; echo $? >%s", shellquote.Join(words...), quoted("out"), quoted("err"), quoted("code"))
	check(os.WriteFile(path("script"), []byte(script), 0o600))
	startOnHost(`Z:\bin\sh "` + toHost(path("script")) + `"`)

	// Wine can start a program of the host, but cannot wait for it.
	var code []byte
	for len(code) == 0 {
		time.Sleep(5 * time.Millisecond)
		code, _ = os.ReadFile(path("code"))
	}
	fmt.Print(strings.ReplaceAll(string(must(os.ReadFile(path("out")))), driveC, "C:"))
	fmt.Fprint(os.Stderr, string(must(os.ReadFile(path("err")))))
	os.Exit(must(strconv.Atoi(strings.TrimSpace(string(code)))))
}

func toHost(word string) string {
	return windowsPath.ReplaceAllStringFunc(word, func(path string) string { return driveC + filepath.ToSlash(path[2:]) })
}

func startOnHost(line string) {
	check(syscall.CreateProcess(syscall.StringToUTF16Ptr(`Z:\bin\sh`), syscall.StringToUTF16Ptr(line),
		nil, nil, false, 0, nil, nil, new(syscall.StartupInfo), new(syscall.ProcessInformation)))
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
