package python

import (
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

const pooled = `import multiprocessing
def square(n): return n * n
def run(method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        return sum(pool.map_async(square, range(4)).get(30))`

func TestAFunctionMayStartProcessesInAnyWay(t *testing.T) {
	t.Parallel()
	dir := adaptertest.Tree(t, map[string]string{"pooled.py": pooled})
	adaptertest.KeepsTree(t, dir)
	for _, method := range []string{"fork", "spawn", "forkserver"} {
		contender(Adapter, dir, "pooled.py", "run", "string:"+method).Returns(t, "int:14")
	}
}
