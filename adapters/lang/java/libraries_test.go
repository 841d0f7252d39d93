package java

import (
	"fmt"
	"testing"
	"testing/fstest"
)

func TestVersionsOfJars(t *testing.T) {
	record := func(artifact, version string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("#Generated\r\nartifactId=" + artifact + "\r\nversion=" + version + "\r\n")}
	}
	const first, second = "META-INF/maven/g/a/pom.properties", "META-INF/maven/g/b/pom.properties"
	for _, c := range []struct {
		name string
		jar  fstest.MapFS
		want string
	}{
		{"guava-33.0.0-jre", nil, "[{guava 33.0.0-jre}]"},
		{"log4j-1.2-api-2.23.1", nil, "[{log4j-1.2-api 2.23.1}]"},
		{"json-20240303", nil, "[{json 20240303}]"},
		{"mine", nil, "[{mine }]"},
		{"mine", fstest.MapFS{"META-INF/MANIFEST.MF": {Data: []byte("Implementation-Version: 3.1\r\n")}}, "[{mine 3.1}]"},
		{"a-2.0-linux", fstest.MapFS{first: record("a", "2.0")}, "[{a 2.0}]"},
		{"benchmarks", fstest.MapFS{first: record("a", "2.0"), second: record("b", "1")}, "[{a 2.0} {b 1}]"},
		{"shaded-4.1", fstest.MapFS{first: record("a", "2.0")}, "[{a 2.0} {shaded 4.1}]"},
	} {
		if got := fmt.Sprint(librariesIn(c.jar, c.name)); got != c.want {
			t.Errorf("%s holds %s, want %s", c.name, got, c.want)
		}
	}
}
