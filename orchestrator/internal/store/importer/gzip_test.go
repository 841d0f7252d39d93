package importer

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestAGzippedFileGivesTheSameReport(t *testing.T) {
	const plain = `{"benchmarks": [{"metadata": {"name": "nap", "loops": 2}, "runs": [{"values": [0.5, 0.25]}]}]}`
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if _, err := io.WriteString(writer, plain); errors.Join(err, writer.Close()) != nil {
		t.Fatal(err)
	}
	got, err := Options{}.read("nap.json.gz", bytes.NewReader(packed.Bytes()))
	if err != nil || !slices.Equal(got.Results[0].Processes[0].Samples.ElapsedNs, []float64{1e9, 5e8}) {
		t.Fatalf("got %+v and %v", got, err)
	}
	for cut := 3; cut < packed.Len(); cut++ {
		if _, err := (Options{}).read("nap.json.gz", bytes.NewReader(packed.Bytes()[:cut])); err == nil || !strings.HasPrefix(err.Error(), "nap.json.gz: ") {
			t.Errorf("its first %d bytes gave %v", cut, err)
		}
	}
}
