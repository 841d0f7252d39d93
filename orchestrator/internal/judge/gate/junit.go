package gate

import (
	"encoding/xml"
	"io"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
}

// WriteJUnit writes a test case for each decision and each error. What is
// inconclusive or missing counts as skipped, unless it fails the gate.
func WriteJUnit(w io.Writer, gate *schema.Gate, describe Describer) error {
	suite := junitSuite{Name: "orchestrate", Errors: len(gate.Errors)}
	add := func(test junitCase, outcome schema.Outcome, text string) {
		switch message := (&junitMessage{Message: text}); {
		case outcome == schema.OutcomePass:
		case outcome == schema.OutcomeFail || gate.Strict:
			test.Failure = message
			suite.Failures++
		default:
			test.Skipped = message
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, test)
	}
	for _, d := range gate.Decisions {
		add(junitCase{Class: d.Title(), Name: string(d.Limit) + " on " + d.Runtime, Output: describe(d)}, d.Outcome, string(d.Outcome)+": "+describe(d))
	}
	for _, message := range slices.Concat(gate.Missing, describeOpen(gate)) {
		add(junitCase{Class: "missing", Name: message}, schema.OutcomeInconclusive, message)
	}
	for _, message := range gate.Errors {
		suite.Cases = append(suite.Cases, junitCase{Class: "gate", Name: message, Error: &junitMessage{Message: message}})
	}
	suite.Tests = len(suite.Cases)

	document, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(document)+"\n")
	return err
}
