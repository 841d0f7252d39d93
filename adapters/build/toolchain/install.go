package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/orchestrate/orchestrate/adapters"
)

// ErrNoInstaller means that no toolchain at all can be installed.
var ErrNoInstaller = errors.New(`toolchains come from conda-forge, which takes micromamba, mamba or conda, and none is on PATH.
micromamba is a single executable that needs no administrator rights:
  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`)

var plainVersion = regexp.MustCompile(`^\d+(\.\d+)*$`)

// Request names a toolchain to install. An empty Version stands for any.
type Request struct {
	Kind    *Kind
	Version string
}

// ParseRequest reads NAME or NAME@VERSION.
func ParseRequest(text string) (Request, error) {
	name, version, hasVersion := strings.Cut(strings.ToLower(text), "@")
	if hasVersion && !plainVersion.MatchString(version) {
		return Request{}, fmt.Errorf("%q: a version is numbers and dots, as in java@21 or dotnet@8.0", text)
	}
	names := make([]string, len(Kinds))
	for i, kind := range Kinds {
		switch names[i] = kind.Name; {
		case kind.Name != name:
		case hasVersion && compareVersions(version, kind.oldest) < 0:
			return Request{}, kind.tooOld(version)
		default:
			return Request{kind, version}, nil
		}
	}
	return Request{}, fmt.Errorf("unknown toolchain %q; choose from %s", name, strings.Join(names, ", "))
}

// String is the form that ParseRequest reads.
func (r Request) String() string {
	return strings.TrimSuffix(r.Kind.Name+"@"+r.Version, "@")
}

// Title is the form for people, such as "JDK 25".
func (r Request) Title() string { return strings.TrimSpace(r.Kind.Title + " " + r.Version) }

// packageVersion is the pin that fits the request, or else the request's own version.
func (r Request) packageVersion() string {
	for _, pin := range r.Kind.pins {
		if versionMatches(pin, r.Version) {
			return pin
		}
	}
	return r.Version
}

// Install puts a toolchain from conda-forge into the cache. An installation that
// fails or is interrupted is never found, and the next one replaces it.
func Install(ctx context.Context, request Request) (adapters.Toolchain, error) {
	dir, err := installDir()
	if err != nil {
		return adapters.Toolchain{}, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return adapters.Toolchain{}, err
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return adapters.Toolchain{}, err
	}
	defer lock.Close()

	folder := filepath.Join(dir, request.Kind.condaPackage+"-"+request.packageVersion())
	if isComplete(folder) {
		return request.findIn(ctx, folder)
	}
	installed, err := request.installIn(ctx, folder)
	if err != nil {
		return adapters.Toolchain{}, errors.Join(fmt.Errorf("installing %s: %w", request.Title(), err), os.RemoveAll(folder))
	}
	return installed, nil
}

func (r Request) installIn(ctx context.Context, folder string) (adapters.Toolchain, error) {
	installer, err := findInstaller()
	if err != nil {
		return adapters.Toolchain{}, err
	}
	if err := os.RemoveAll(folder); err != nil {
		return adapters.Toolchain{}, err
	}
	spec := r.Kind.condaPackage + "=" + r.packageVersion()
	cmd := exec.CommandContext(ctx, installer, "create", "--yes", "--quiet", "--prefix", folder, "--override-channels", "--channel", "conda-forge", spec)
	cmd.WaitDelay = time.Second
	if printed, err := cmd.CombinedOutput(); err != nil {
		return adapters.Toolchain{}, fmt.Errorf("%s could not get %s from conda-forge: %w\n%s", filepath.Base(installer), spec, err, printed)
	}
	installed, err := r.findIn(ctx, folder)
	if err != nil {
		return adapters.Toolchain{}, err
	}
	return installed, os.WriteFile(filepath.Join(folder, completeMarker), nil, 0o644)
}

func (r Request) findIn(ctx context.Context, folder string) (adapters.Toolchain, error) {
	found, problems := r.Kind.probePlace(ctx, place{originCache, r.Kind.executablesIn(folder)})
	if i := indexOfVersion(found, r.Version); i >= 0 {
		return found[i], nil
	}
	return adapters.Toolchain{}, errors.New(strings.Join(append([]string{folder + " holds no working " + r.Title()}, problems...), "; "))
}

func findInstaller() (string, error) {
	// A shell that was set up for these tools has them as functions, and their
	// executables only in the variables.
	for _, name := range []string{"micromamba", os.Getenv("MAMBA_EXE"), "mamba", "conda", os.Getenv("CONDA_EXE")} {
		if installer, err := exec.LookPath(name); err == nil {
			return installer, nil
		}
	}
	return "", ErrNoInstaller
}
