package jmh

import (
	"os"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/driver/drivertest"
	"github.com/orchestrate/orchestrate/adapters/formats"
)

const benchmarks = `package target;

import org.openjdk.jmh.annotations.*;

public class Cases {
  @State(Scope.Thread) public static class Size {
    @Param({"10", "20"}) public int n;
    @Param("a,b") public String text;
  }

  @Benchmark @Fork(value = 9, jvmArgsAppend = "-Dtheirs=1") @BenchmarkMode(Mode.Throughput)
  public byte[] allocate(Size size) throws InterruptedException {
    if (Integer.getInteger("theirs") + Integer.getInteger("ours") != 3) throw new IllegalStateException();
    Thread.sleep(2);
    return new byte[size.n];
  }

  @Benchmark public void allocateNothing() { throw new IllegalStateException("broken on purpose"); }
}
`

func TestDrive(t *testing.T) {
	pom, err := os.ReadFile("../../examples/harnesses/jmh/pom.xml")
	if err != nil {
		t.Fatal(err)
	}
	project := adaptertest.Tree(t, map[string]string{"pom.xml": string(pom), "src/main/java/target/Cases.java": benchmarks})
	adaptertest.KeepsTree(t, project)
	all := drivertest.New(t, Adapter, &Implementation{Project: adapters.Path(project)})
	listed := all.Lists(t, "Cases.allocate n=10 text=a,b", "Cases.allocate n=20 text=a,b", "Cases.allocateNothing")
	_, err = listed["Cases.allocateNothing"].Try(t)
	adaptertest.WantError(t, err, "target.Cases.allocateNothing failed", "broken on purpose")

	one := drivertest.New(t, Adapter, &Implementation{Project: adapters.Path(project), Selection: driver.Selection{Benchmark: "Cases.allocate"}},
		formats.Param("n", "1000000"))
	one = one.Lists(t, "n=1000000 text=a,b")["n=1000000 text=a,b"]
	one.Job.Runtime.Args = []string{"-Dours=2", "-Xmx256m"}
	driven := one.Drive(t)
	if got := drivertest.Allocated(driven); got < 1e6 || got > 1.5e6 {
		t.Errorf("%v bytes per operation, want a million", got)
	}
	if got := driven.Process.Samples.NsPerOp(0); got < 1e6 {
		t.Errorf("%v ns for a call that sleeps 2 ms", got)
	}
	if driven.HarnessVersion != "JMH 1.37" {
		t.Errorf("the harness is %q", driven.HarnessVersion)
	}
}

func TestNotAJar(t *testing.T) {
	_, err := drivertest.New(t, Adapter, &Implementation{Jar: "jmh.go"}).Try(t)
	adaptertest.WantError(t, err, "jmh.go is not a jar")
}
