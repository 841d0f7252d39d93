// Package jmh runs JMH benchmarks, unchanged. It is not an API.
//
// JMH generates a method for each benchmark that holds its set-ups, blackholes and
// timed loop. We launch the JVM that JMH would have forked, with the same arguments
// and compiler hints, and the classes in harness call that method once for each batch.
// So the measured code is JMH's own, and only its runner is left out. That loop stops
// on a clock, so a batch reports how many operations it came to.
//
// What cannot be cut into short turns, and whatever the user marks as native, is left
// to JMH's runner: one fork for each process, read by package jmhjson.
package jmh

import (
	"errors"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/jvm"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
)

const adapterName = "jmh"

// Adapter runs JMH benchmarks.
var Adapter = (&driver.Driver[Implementation, *Implementation]{
	Name:        "JMH",
	Source:      func(i *Implementation) string { return string(i.Jar + i.Project) },
	Build:       build,
	FixedCounts: true,
}).Serve(adapters.Adapter{
	Name:           adapterName,
	Key:            adapterName,
	Influences:     optionVariables,
	Find:           toolchain.Java.Find,
	Project:        jvm.Projects,
	BenchmarkFiles: adapters.FilesLike(`\.(java|kt|scala|groovy)$`, `(?m)^\s*import\s+org\.openjdk\.jmh\.`),
	Discover:       discover,
})

// Implementation is the value of a benchmark's jmh key.
type Implementation struct {
	// Jar holds the benchmarks together with JMH.
	Jar adapters.Path `yaml:"jar"`
	// Project is the folder of a Maven or Gradle build, or of one of its modules.
	Project adapters.Path `yaml:"project"`
	// Native leaves the measuring to JMH's own loop, without paired rounds.
	Native           bool `yaml:"native"`
	driver.Selection `yaml:",inline"`
}

// Validate checks what the tags cannot.
func (i *Implementation) Validate() error {
	if (i.Jar == "") == (i.Project == "") {
		return errors.New("give either jar, a JMH benchmarks jar, or project, the folder of a Maven or Gradle build")
	}
	return i.Selection.Validate()
}
