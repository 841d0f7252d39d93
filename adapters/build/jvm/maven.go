package jvm

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

const (
	classpathFile  = "orchestrate.classpath"
	aggregatorFile = "orchestrate-pom.xml"
	classpathGoal  = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"
	// From this release on, javac runs only the annotation processors that it is told to.
	silentProcessors = 23
)

// mavenFlags turn off what checks or instruments code, what needs the repository that a copy lacks, and daemons.
var mavenFlags = []string{
	"--batch-mode", "--no-transfer-progress", "-Dstyle.color=never", "-Dmdep.outputFile=" + classpathFile, "-Dmdep.outputEncoding=UTF-8",
	"-DskipTests", "-Dmaven.javadoc.skip", "-Denforcer.skip", "-Dcheckstyle.skip", "-Drat.skip", "-Dlicense.skip", "-Djacoco.skip",
	"-Dspotless.check.skip", "-Danimal.sniffer.skip", "-Dmaven.gitcommitid.skip", "-Dmaven.buildNumber.skip",
	"-Dkotlin.compiler.daemon=false",
}

var (
	mavenStep = regexp.MustCompile(`^\[INFO\] --- (?:\S+?:)+(\w*[cC]ompile )(?:\(.*\) )?(@ \S+) ---`)
	// needsJars finds plugins that make or use classes which exist only in a module's jar.
	needsJars = regexp.MustCompile(`<relocation>|<goal>unpack`)
	// needsTests finds a dependency on the test classes of another module.
	needsTests = regexp.MustCompile(`<type>test-jar|<classifier>tests`)
)

func (p assembly) runMaven(ctx context.Context, job adapters.Job, request Request, tree string) ([]Module, error) {
	// The value says whether a source lies outside src/main, and so needs the test classes.
	tests := map[string]bool{}
	for _, source := range p.relative(request.Sources) {
		path := filepath.Join(tree, source)
		dirs := upwards(path)
		dir := dirs[max(0, slices.IndexFunc(dirs, func(dir string) bool { return has(dir, pomName) }))]
		tests[dir] = tests[dir] || !isWithin(filepath.Join(dir, "src", "main"), path)
	}
	dirs, members := slices.Sorted(maps.Keys(tests)), reactorOf(tree)
	siblings := p.relative(p.siblings)
	for _, sibling := range siblings {
		members.add(filepath.Join(tree, sibling), nil)
	}
	args, err := selectModules(tree, dirs, siblings, members, request.Profiles)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(slices.Collect(maps.Values(tests)), true) {
		args = append(args, "-DincludeScope=runtime")
		if !slices.ContainsFunc(dirs, func(dir string) bool { return needsTests.Match(readPOM(dir).text) }) {
			args = append(args, "-Dmaven.test.skip")
		}
	}
	// A build is too short for the optimising compiler to repay its cost. The user's options come last, and win.
	env := []string{"MAVEN_OPTS=-XX:TieredStopAtLevel=1 " + os.Getenv("MAVEN_OPTS")}
	if release(job.Toolchain) >= silentProcessors {
		// Older compiler plugins have no option for this, and only a forked javac reads the variable.
		args, env = append(args, "-Dmaven.compiler.fork"), append(env, "JDK_JAVAC_OPTIONS=-proc:full")
	}
	maven := tool{name: "Maven", programs: []string{"mvn", filepath.Join(tree, "mvnw")}, step: mavenStep, complaint: mavenComplaint}
	if err := maven.run(ctx, job, p.Root, tree, slices.Concat(mavenFlags, args, []string{phase(members, tests), classpathGoal}), env); err != nil {
		return nil, err
	}
	modules := make([]Module, len(dirs))
	for i, dir := range dirs {
		if modules[i], err = readMavenModule(dir, tests[dir], members, strings.TrimSuffix(tree, strings.TrimPrefix(p.Root, p.top))); err != nil {
			return nil, err
		}
	}
	return modules, nil
}

// phase comes before the tests unless it must not, as a pom can force them to run.
func phase(members reactor, wanted map[string]bool) string {
	for dir, m := range members {
		if _, isWanted := wanted[dir]; !isWanted && len(m.Modules) == 0 && needsJars.Match(m.text) {
			return "package"
		}
	}
	return "process-test-classes"
}

// selectModules gives the arguments that build dirs and what they need. A module that
// the build does not list, like the outsiders, is joined to it by a pom of ours.
func selectModules(tree string, dirs, outsiders []string, members reactor, profilesWith string) ([]string, error) {
	var profiles, selected []string
	for _, dir := range dirs {
		name, _ := filepath.Rel(tree, dir)
		m, listed := members[dir]
		if !listed {
			m, outsiders = member{pom: readPOM(dir)}, append(outsiders, filepath.ToSlash(name))
		}
		selected, profiles = append(selected, ":"+m.Artifact), append(profiles, m.profiles...)
		for _, profile := range m.Profiles {
			if profilesWith != "" && strings.Contains(profile.Text, profilesWith) && !bytes.Contains(m.outsideProfiles(), []byte(profilesWith)) {
				profiles = append(profiles, profile.ID)
			}
		}
	}
	var args []string
	if len(members)+len(outsiders) > 1 {
		args = []string{"--projects", strings.Join(selected, ","), "--also-make"}
	}
	if len(profiles) > 0 {
		args = append(args, "--activate-profiles", strings.Join(profiles, ","))
	}
	if len(outsiders) == 0 {
		return args, nil
	}
	return append(args, "--file", aggregatorFile), writeAggregator(tree, append(outsiders, pomName))
}

func (p *pom) outsideProfiles() []byte {
	text := p.text
	for _, profile := range p.Profiles {
		text = bytes.Replace(text, []byte(profile.Text), nil, 1)
	}
	return text
}

func writeAggregator(tree string, modules []string) error {
	text, err := xml.Marshal(struct {
		XMLName   xml.Name `xml:"project"`
		Model     string   `xml:"modelVersion"`
		Group     string   `xml:"groupId"`
		Artifact  string   `xml:"artifactId"`
		Version   string   `xml:"version"`
		Packaging string   `xml:"packaging"`
		Modules   []string `xml:"modules>module"`
	}{Model: "4.0.0", Group: "orchestrate", Artifact: "orchestrate-modules", Version: "1", Packaging: "pom", Modules: modules})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(tree, aggregatorFile), text, 0o600)
}

func readMavenModule(dir string, tests bool, members reactor, tree string) (Module, error) {
	libraries, err := os.ReadFile(filepath.Join(dir, classpathFile))
	if err != nil {
		return Module{}, fmt.Errorf("the build gave no class path: %w", err)
	}
	module := Module{Classpath: []string{filepath.Join(dir, "target", "classes")}}
	if tests {
		module.Classpath = slices.Insert(module.Classpath, 0, filepath.Join(dir, "target", "test-classes"))
	}
	for _, path := range filepath.SplitList(strings.TrimSpace(string(libraries))) {
		module.Classpath = append(module.Classpath, path)
		// A repository keeps a jar in ARTIFACT/VERSION.
		artifact := filepath.Base(filepath.Dir(filepath.Dir(path)))
		isOwn := slices.ContainsFunc(slices.Collect(maps.Values(members)), func(m member) bool { return m.Artifact == artifact })
		if isOwn && !isWithin(tree, path) {
			module.Published = append(module.Published, filepath.Base(path))
		}
	}
	return module, nil
}

// mavenComplaint keeps the errors of the summary, without the advice on Maven's own flags.
func mavenComplaint(output string) string {
	if _, summary, found := strings.Cut(output, "BUILD FAILURE"); found {
		output = summary
	}
	if at := strings.Index(output, "[ERROR]"); at >= 0 {
		output = output[at:]
	}
	output, _, _ = strings.Cut(output, "-> [Help")
	return strings.ReplaceAll(output, "[ERROR] ", "")
}
