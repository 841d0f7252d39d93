package box

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func printedIn(t *testing.T, b Box, script string, environment ...string) string {
	t.Helper()
	var printed strings.Builder
	cmd := exec.Command("sh", "-c", script)
	cmd.Stdout, cmd.Env = &printed, append(environment, "PATH="+os.Getenv("PATH"))
	if err := b.Start(cmd, (*exec.Cmd).Start); err != nil || cmd.Wait() != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(printed.String())
}

func TestDescendantsKeepToTheCPUsAndWeDoNot(t *testing.T) {
	before := OurCPUs()
	last := before[len(before)-1]
	got := printedIn(t, Box{CPUs: []int{last}}, "grep Cpus_allowed_list /proc/self/status | cut -f2")
	if got != fmt.Sprint(last) || !slices.Equal(OurCPUs(), before) {
		t.Errorf("the child may use %q, and we %v of %v", got, OurCPUs(), before)
	}
	if _, err := New(len(before)+1, 0); err == nil {
		t.Error("more CPUs than there are were granted")
	}
}

func TestWithoutACgroupRuntimesAreToldAndTheUserWins(t *testing.T) {
	got := printedIn(t, Box{MemoryBytes: 512 << 20}, `echo "$JAVA_TOOL_OPTIONS|$NODE_OPTIONS|$DOTNET_GCHeapHardLimit|$GOMEMLIMIT"`, "JAVA_TOOL_OPTIONS=-Xmx1g", "GOMEMLIMIT=1GiB")
	if want := "-XX:MaxRAM=536870912 -Xmx1g|--max-old-space-size=256|0x18000000|1GiB"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyADelegatedCgroupIsUsed(t *testing.T) {
	mount := t.TempDir()
	for folder, controllers := range map[string]string{"": "cpu memory\n", "app.slice": "memory pids\n", "bare.slice": "pids\n"} {
		folder = filepath.Join(mount, folder)
		if os.MkdirAll(folder, 0o700) != nil || os.WriteFile(folder+"/cgroup.subtree_control", []byte(controllers), 0o600) != nil || os.WriteFile(folder+"/cgroup.procs", nil, 0o600) != nil {
			t.Fatal("cannot write ", folder)
		}
	}
	for _, test := range []struct {
		memberships string
		uid         int
		want        string
	}{
		{"0::/app.slice/shell.scope\n", 1000, mount + "/app.slice"},
		{"0::/app.slice/job.scope\n", 0, ""},
		{"0::/\n", 0, mount},
		{"0::/bare.slice/shell.scope\n", 1000, ""},
		{"4:memory:/app.slice/shell.scope\n", 1000, ""},
	} {
		if got := delegatedFolder(mount, test.memberships, test.uid); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
	cgroup, err := Box{MemoryBytes: 1 << 30, cgroups: mount}.newCgroup()
	if err != nil {
		t.Fatal(err)
	}
	defer cgroup.Close()
	if limit, _ := os.ReadFile(cgroup.Name() + "/memory.max"); string(limit) != "1073741824" {
		t.Errorf("the limit is %q", limit)
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{"512MiB": 1 << 29, "512m": 1 << 29, "2G": 1 << 31, "1.5 GB": 15e8, "512": 0, "-1g": 0, "much": 0} {
		if got, err := ParseSize(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %d and %v, want %d", text, got, err, want)
		}
	}
}
