// Package jmh drives the benchmarks of a JMH jar. It is not an API.
//
// It builds the jar if it is given a Maven project, asks JMH for its benchmarks and
// their params, and launches one fork for each process, always in average-time
// mode. Package jmhjson reads the result. The warm-up, which that lacks, is taken
// from JMH's log.
package jmh

import (
	"errors"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/toolchain"
)

const adapterName = "jmh"

// Adapter runs JMH benchmarks.
var Adapter = (&driver.Driver[Implementation, *Implementation]{
	Source:      func(i *Implementation) string { return string(i.Jar + i.Project) },
	Build:       build,
	FixedCounts: true,
}).Serve(adapters.Adapter{
	Name:       adapterName,
	Key:        adapterName,
	Influences: []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"},
	Find:       toolchain.Java.Find,
})

// Implementation is the value of a benchmark's jmh key.
type Implementation struct {
	// Jar holds the benchmarks together with JMH.
	Jar adapters.Path `yaml:"jar"`
	// Project is the folder of a Maven build that makes such a jar.
	Project          adapters.Path `yaml:"project"`
	driver.Selection `yaml:",inline"`
}

// Validate checks what the tags cannot.
func (i *Implementation) Validate() error {
	if (i.Jar == "") == (i.Project == "") {
		return errors.New("give either jar, a JMH benchmarks jar, or project, the folder of a Maven build that makes one")
	}
	return i.Selection.Validate()
}
