package toolchain

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
)

// downloads are the makers' own pages, by the name of the conda package.
var downloads = map[string]string{
	"go":         "https://go.dev/dl/",
	"openjdk":    "https://adoptium.net/",
	"dotnet-sdk": "https://dotnet.microsoft.com/download",
	"mono":       "https://www.mono-project.com/download/",
	"nodejs":     "https://nodejs.org/en/download",
	"deno":       "https://deno.com/",
	"bun":        "https://bun.sh/",
	"python":     "https://www.python.org/downloads/",
	"rust":       "https://rustup.rs/",
	"cmake":      "https://cmake.org/download/",
	"pypy":       "https://pypy.org/download.html",
}

// notOnCondaForge lists, by operating system, the packages that have no build for it.
var notOnCondaForge = map[string][]string{"windows": {"mono", "bun"}}

// ByHand says where to get the toolchain without conda-forge.
func (r Request) ByHand() string {
	if page := downloads[r.Kind.condaPackage]; page != "" {
		return "install it from " + page + " or with your package manager"
	}
	return "install it with your package manager"
}

// Installable fails if Install cannot work here. With ErrNoInstaller, it could.
func (r Request) Installable() error {
	if slices.Contains(notOnCondaForge[runtime.GOOS], r.Kind.condaPackage) {
		return fmt.Errorf("conda-forge has no %s for %s; %s", r.Kind.Title, runtime.GOOS, r.ByHand())
	}
	_, err := findInstaller()
	return err
}

// remedy names only the ways to get the toolchain that work on this machine.
func (r Request) remedy() string {
	doctor := fmt.Sprintf("`orchestrate doctor --install %s`", r)
	switch err := r.Installable(); {
	case err == nil:
		return "install it with " + doctor
	case errors.Is(err, ErrNoInstaller):
		return r.ByHand() + ", or get micromamba and run " + doctor
	default:
		return r.ByHand()
	}
}
