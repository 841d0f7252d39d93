package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/secret"
)

const probeTimeout = 30 * time.Second

var (
	dottedVersion = regexp.MustCompile(`\d+(\.\d+)+`)
	digits        = regexp.MustCompile(`\d+`)
	releaseLine   = regexp.MustCompile(`(?m)^JAVA_VERSION="([^"]+)"`)
	javaHomeLine  = regexp.MustCompile(`java\.home = ([^\r\n]+)`)
	runtimeLine   = regexp.MustCompile(`(?m)^Microsoft\.NETCore\.App (\S+) \[(.+)[/\\]shared[/\\][^/\\]+\]`)
	aspNetLine    = regexp.MustCompile(`(?m)^Microsoft\.AspNetCore\.App (\S+) \[(.+)[/\\]shared[/\\][^/\\]+\]`)
	sdkLine       = regexp.MustCompile(`(?m)^(\d\S+) \[(.+)[/\\]sdk\]`)
)

type probe func(ctx context.Context, executable string) ([]adapters.Toolchain, error)

// asking probes by reading what an executable prints when given args.
func asking(args []string, read func(executable, printed string) ([]adapters.Toolchain, error)) probe {
	return func(ctx context.Context, executable string) ([]adapters.Toolchain, error) {
		printed, err := ask(ctx, executable, args...)
		if err != nil {
			return nil, err
		}
		return read(executable, printed)
	}
}

func printedVersion(args ...string) probe {
	return asking(args, func(executable, printed string) ([]adapters.Toolchain, error) {
		version := dottedVersion.FindString(printed)
		if version == "" {
			return nil, errors.New("it printed no version")
		}
		return []adapters.Toolchain{{Path: executable, Version: version}}, nil
	})
}

// probePython sees through a version manager's shim, which picks anew in every folder. It keeps
// PyPy, which an environment also calls python3, from being measured as CPython.
func probePython(implementation string) probe {
	const script = "import sys; print(sys.implementation.name, '%d.%d.%d' % sys.version_info[:3], sys.executable)"
	return asking([]string{"-E", "-S", "-X", "utf8", "-c", script}, func(_, printed string) ([]adapters.Toolchain, error) {
		words := strings.SplitN(strings.TrimSpace(printed), " ", 3)
		if len(words) < 3 || words[0] != implementation {
			return nil, fmt.Errorf("it is %s, not %s", words[0], implementation)
		}
		return []adapters.Toolchain{{Version: words[1], Path: words[2]}}, nil
	})
}

// probeJDK reads the release file, and starts a VM only to see through a
// launcher such as macOS's /usr/bin/java or a version manager's shim.
func probeJDK(ctx context.Context, executable string) ([]adapters.Toolchain, error) {
	target, err := filepath.EvalSymlinks(executable)
	if err != nil {
		return nil, err
	}
	home := filepath.Dir(filepath.Dir(target))
	if jdkVersion(home) == "" {
		printed, err := ask(ctx, executable, "-XshowSettings:properties", "-version")
		if err != nil {
			return nil, err
		}
		if match := javaHomeLine.FindStringSubmatch(printed); match != nil {
			home = match[1]
		}
	}
	version := jdkVersion(home)
	if _, err := exec.LookPath(filepath.Join(home, "bin", "javac")); err != nil || version == "" {
		return nil, errors.New("it is not part of a JDK with javac")
	}
	java, err := exec.LookPath(filepath.Join(home, "bin", "java"))
	if err != nil {
		return nil, err
	}
	return []adapters.Toolchain{{Path: java, Version: version}}, nil
}

func jdkVersion(home string) string {
	release, _ := os.ReadFile(filepath.Join(home, "release"))
	if match := releaseLine.FindSubmatch(release); match != nil {
		return string(match[1])
	}
	return ""
}

// listedByDotnet uses listings that the native host answers without starting a runtime.
func listedByDotnet(flag string, line *regexp.Regexp) probe {
	return asking([]string{flag}, func(_, printed string) (found []adapters.Toolchain, _ error) {
		for _, match := range line.FindAllStringSubmatch(printed, -1) {
			if host, err := exec.LookPath(filepath.Join(match[2], "dotnet")); err == nil {
				found = append(found, adapters.Toolchain{Path: host, Version: match[1]})
			}
		}
		return found, nil
	})
}

func ask(ctx context.Context, executable string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, executable, args...)
	// Inside a module, go would otherwise answer for the toolchain that go.mod names.
	cmd.Env = append(cmd.Environ(), keepGo)
	cmd.WaitDelay = time.Second
	printed, err := cmd.CombinedOutput()
	if err != nil {
		firstLine, _, _ := strings.Cut(strings.TrimSpace(secret.Hide(string(printed))), "\n")
		return "", fmt.Errorf("%w %s", err, firstLine)
	}
	return string(printed), nil
}

// versionMatches reports whether version starts with the numbers of wanted: 17
// matches 17.0.15, and 1 does not.
func versionMatches(version, wanted string) bool {
	have, want := versionNumbers(version), versionNumbers(wanted)
	if len(want) == 0 {
		return wanted == ""
	}
	// A JDK's first release calls itself 21, not 21.0.0.
	have = append(have, make([]int, len(want))...)
	return slices.Equal(have[:len(want)], want)
}

func compareVersions(a, b string) int {
	return slices.Compare(versionNumbers(a), versionNumbers(b))
}

func versionNumbers(version string) []int {
	var numbers []int
	for _, text := range digits.FindAllString(version, -1) {
		number, _ := strconv.Atoi(text)
		numbers = append(numbers, number)
	}
	return numbers
}
