package jvm

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

//go:embed classpath.gradle
var gradleScript string

var (
	gradleSettings = []string{"settings.gradle", "settings.gradle.kts"}
	gradleFiles    = append([]string{"build.gradle", "build.gradle.kts"}, gradleSettings...)
	gradleStep     = regexp.MustCompile(`^> Task (\S*[cC]ompile\S*)`)
)

// gradleRoot follows Gradle's own rule: the nearest folder with settings.
func gradleRoot(module string) string {
	for _, dir := range upwards(module) {
		if has(dir, gradleSettings...) {
			return dir
		}
	}
	return module
}

func (p assembly) runGradle(ctx context.Context, job adapters.Job, request Request, tree string) ([]Module, error) {
	exchange := tree + ".orchestrate"
	script := filepath.Join(exchange, "classpath.gradle")
	if err := os.Mkdir(exchange, 0o750); err != nil {
		return nil, err
	}
	files := map[string]string{script: gradleScript, filepath.Join(exchange, "sources"): strings.Join(p.relative(request.Sources), "\n")}
	if !has(tree, gradleSettings...) {
		files[filepath.Join(tree, gradleSettings[0])] = "" // Or Gradle would search above the copy.
	}
	for path, text := range files {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	// The wrapper comes first, since a build seldom works with every version of Gradle.
	gradle := tool{name: "Gradle", programs: []string{"gradle"}, step: gradleStep, complaint: gradleComplaint}
	if has(tree, "gradle/wrapper/gradle-wrapper.jar") {
		gradle.programs = []string{filepath.Join(tree, "gradlew"), "gradle"}
	}
	// A daemon would outlive the build, and disturb the measuring.
	args := []string{"--no-daemon", "--console=plain", "-Dorg.gradle.configuration-cache=false", "-Dorg.gradle.configureondemand=false",
		"-Pkotlin.compiler.execution.strategy=in-process", "--init-script", script, "orchestrateClasspath"}
	for _, sibling := range p.relative(p.siblings) {
		if !strings.Contains(string(textOf(tree, gradleSettings...)), sibling) {
			args = append(args, "--include-build", sibling)
		}
	}
	if err := gradle.run(ctx, job, p.Root, tree, args, nil); err != nil {
		return nil, err
	}
	return readGradleModules(exchange, p.Root)
}

func readGradleModules(exchange, root string) (modules []Module, err error) {
	entries, err := os.ReadDir(exchange)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".classpath" {
			text, err := os.ReadFile(filepath.Join(exchange, entry.Name()))
			if err != nil {
				return nil, err
			}
			modules = append(modules, Module{Classpath: strings.Split(string(text), "\n")})
		}
	}
	if err == nil && len(modules) == 0 {
		err = fmt.Errorf("no source set of the Gradle build in %s holds these sources; include their project in its settings", root)
	}
	return modules, err
}

// gradleComplaint keeps the compiler's messages and Gradle's reason, without the advice on its own flags.
func gradleComplaint(output string) string {
	output, _, _ = strings.Cut(output, "* Try:")
	if _, reason, found := strings.Cut(output, "* What went wrong:"); found {
		return reason
	}
	return output
}
