package benchmarkdotnet

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet"
)

// target is one of a project's frameworks, such as net8.0, and the runtime for it.
type target struct {
	framework string
	runtime   adapters.Toolchain
}

var coreFramework = regexp.MustCompile(`^(?i:net|netcoreapp)(\d+\.\d+)(-.+)?$`)

// chooseTarget takes the newest framework that the SDK can build and that can run here.
func chooseTarget(ctx context.Context, job adapters.Job, implementation *Implementation) (target, error) {
	project := string(implementation.Project)
	printed, err := dotnet.OnProject(ctx, job.Toolchain.Path, "msbuild", project, "-p:Configuration=Release", "-getProperty:TargetFramework,TargetFrameworks,RollForward")
	if err != nil {
		return target{}, err
	}
	var evaluated struct {
		Properties struct{ TargetFramework, TargetFrameworks, RollForward string }
	}
	if err := json.NewDecoder(strings.NewReader(printed[max(strings.Index(printed, "{"), 0):])).Decode(&evaluated); err != nil {
		return target{}, fmt.Errorf("cannot learn the target frameworks of %s, which takes the .NET SDK 8 or later: %w", project, err)
	}
	properties := evaluated.Properties
	declared := cmp.Or(implementation.Framework, properties.TargetFramework, properties.TargetFrameworks)
	frameworks := buildable(declared, job.Toolchain.Version)
	if len(frameworks) == 0 {
		return target{}, fmt.Errorf("%s targets %q, and the .NET SDK %s can build and run none of that; it needs a target such as net8.0 that is no newer than the SDK",
			project, declared, job.Toolchain.Version)
	}
	policy := strings.Join(append([]string{properties.RollForward, job.Runtime.Env["DOTNET_ROLL_FORWARD"], os.Getenv("DOTNET_ROLL_FORWARD")}, job.Runtime.Args...), " ")
	for _, framework := range frameworks {
		if runtime, found := findRuntime(ctx, job, versionOf(framework), strings.Contains(strings.ToLower(policy), "major")); found {
			return target{framework, runtime}, nil
		}
	}
	version := versionOf(frameworks[0])
	return target{}, fmt.Errorf("%s targets %s, but the .NET %s runtime was not found; install it with `orchestrate doctor --install dotnet@%s`, or set RollForward to Major in the project",
		project, frameworks[0], version, version)
}

// buildable picks from a list of frameworks, newest first. A plain one goes before one for a platform.
func buildable(declared, sdkVersion string) []string {
	frameworks := slices.DeleteFunc(strings.Fields(strings.ReplaceAll(declared, ";", " ")), func(framework string) bool {
		return versionOf(framework) == "" || semver.Compare("v"+versionOf(framework), semver.MajorMinor("v"+sdkVersion)) > 0
	})
	slices.SortStableFunc(frameworks, func(a, b string) int {
		return cmp.Or(strings.Count(a, "-")-strings.Count(b, "-"), semver.Compare("v"+versionOf(b), "v"+versionOf(a)))
	})
	return frameworks
}

// versionOf is empty for .NET Framework and .NET Standard.
func versionOf(framework string) string {
	if match := coreFramework.FindStringSubmatch(framework); match != nil {
		return match[1]
	}
	return ""
}

// findRuntime looks beside the SDK first, and only there if the suite gave its path.
func findRuntime(ctx context.Context, job adapters.Job, version string, rollsForward bool) (adapters.Toolchain, bool) {
	places := []adapters.Runtime{{Path: job.Toolchain.Path, Version: version}}
	if rollsForward {
		places = append(places, adapters.Runtime{Path: job.Toolchain.Path})
	}
	if job.Runtime.Path == "" {
		places = append(places, adapters.Runtime{Version: version})
	}
	for _, place := range places {
		if runtime, err := toolchain.Dotnet.Find(ctx, place); err == nil {
			return runtime, true
		}
	}
	return adapters.Toolchain{}, false
}
