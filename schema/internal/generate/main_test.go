package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/schema"
)

func TestPublishedSchemaIsCurrent(t *testing.T) {
	t.Chdir("../..")
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(schema.JSONSchema)); diff != "" {
		t.Errorf("%s is out of date; run go generate ./schema\n%s", fileName, diff)
	}
}
