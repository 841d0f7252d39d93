package service

import (
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
)

var aspNetLine = regexp.MustCompile(`(?m)^Microsoft\.AspNetCore\.App (\S+) \[(.+)\]`)

// On conda-forge the SDK comes without ASP.NET Core, and the package dotnet has both.
var _ = toolchain.Define(toolchain.Definition{
	Name: "aspnet", Title: "ASP.NET Core", Executable: "dotnet", HomeVariable: "DOTNET_ROOT", Oldest: "8",
	ProbeArgs: []string{"--list-runtimes"},
	ReadProbe: func(printed string) (adapters.Toolchain, error) {
		lines := aspNetLine.FindAllStringSubmatch(printed, -1)
		if lines == nil {
			return adapters.Toolchain{}, errors.New("it has no ASP.NET Core")
		}
		newest := lines[len(lines)-1]
		dotnet, err := exec.LookPath(filepath.Join(newest[2], "..", "..", "dotnet"))
		return adapters.Toolchain{Version: newest[1], Path: dotnet}, err
	},
	CondaPackage: "dotnet", Pins: []string{"10.0.100"},
})
