package watch_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters/proc/watch"
)

func start(t *testing.T, dir, script string) (_ *exec.Cmd, _ *watch.Watch, wait func() error) {
	t.Helper()
	cmd, w := exec.Command("/bin/sh", "-c", script), new(watch.Watch)
	cmd.Dir = dir
	wait, err := w.Start(cmd, func(cmd *exec.Cmd) error {
		cmd.SysProcAttr = &syscall.SysProcAttr{Ptrace: cmd.SysProcAttr.Ptrace, Setpgid: true}
		return cmd.Start()
	})
	if err != nil {
		t.Fatal(err)
	}
	return cmd, w, wait
}

func shell(t *testing.T, dir, script string) (watch.Seen, error) {
	t.Helper()
	_, w, wait := start(t, dir, script)
	err := wait()
	return w.Seen, err
}

func TestSeesWhatIsReadAskedAboutAndListed(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	if err := os.WriteFile(filepath.Join(dir, "data"), []byte("1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	seen, err := shell(t, dir, "read a <data; read a <data; test -e absent; echo * >own; read a <own; exit 7")
	if err == nil || err.Error() != "exit status 7" || seen.Unseen != "" {
		t.Fatalf("it ended with %v, and unseen is %q", err, seen.Unseen)
	}
	if use, asked := seen.Paths[dir+"/absent"]; !asked || use.Opens != 0 {
		t.Errorf("absent: %v, %v", use, asked)
	}
	if _, counted := seen.Paths[dir+"/own"]; counted || seen.Paths[dir+"/data"].Opens != 2 || !seen.Paths[dir].Listed {
		t.Errorf("saw %v", seen.Paths)
	}
}

func TestAnotherProgramIsUnseen(t *testing.T) {
	if seen, err := shell(t, t.TempDir(), "/bin/true; :"); err != nil || seen.Unseen != "starts another program" {
		t.Errorf("it ended with %v, and unseen is %q", err, seen.Unseen)
	}
}

func TestAProcessThatIsKilledAtAnyMomentCanBeWaitedFor(t *testing.T) {
	for i := range 300 {
		cmd, _, wait := start(t, "/", "while :; do test -e absent; done")
		time.Sleep(time.Duration(i) * 10 * time.Microsecond)
		if err := cmd.Process.Kill(); err != nil {
			t.Fatal(err)
		} else if err := wait(); err == nil || err.Error() != "signal: killed" {
			t.Fatalf("it ended with %v", err)
		}
	}
}
