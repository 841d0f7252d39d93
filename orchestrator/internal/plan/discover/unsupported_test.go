package discover

import (
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
)

func TestAHarnessThatIsNotSupportedIsNamed(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"sort.cpp is for Catch2, which is not supported": {"CMakeLists.txt": "", "sort.cpp": "TEST_CASE(\"a\") {\nBENCHMARK(\"sort\") { return 1; };\n}"},
		"is for Google Benchmark without CMake":          {"BUILD": "", "sort.cc": "void Sort(benchmark::State& state) {}"},
		"is for airspeed velocity":                       {"asv.conf.json": "{}"},
		"which holds no orchestrate.yaml":                {"main.cpp": "int main() {}"},
	} {
		_, _, err := Suite(t.Context(), adaptertest.Tree(t, files), catalog.All)
		adaptertest.WantError(t, err, ErrNone.Error(), want)
	}
}
