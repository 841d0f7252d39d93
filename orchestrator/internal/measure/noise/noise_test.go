package noise

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestSources(t *testing.T) {
	const cpu = "sys/devices/system/cpu/"
	quotaOfFour := func(root fs.FS) Finding { return quota(root, 4) }
	type files = map[string]string
	tests := []struct {
		inspect func(fs.FS) Finding
		files   files
		state   string
		advises bool
	}{
		{governor, nil, unknown, false},
		{governor, files{cpu + "cpufreq/policy0/scaling_governor": "performance", cpu + "cpufreq/policy1/scaling_governor": "performance"}, "performance", false},
		{governor, files{cpu + "cpufreq/policy0/scaling_governor": "powersave", cpu + "cpufreq/policy1/scaling_governor": "performance"}, "performance, powersave", true},
		{turbo, nil, unknown, false},
		{turbo, files{cpu + "intel_pstate/no_turbo": "0"}, "on", true},
		{turbo, files{cpu + "intel_pstate/no_turbo": "1"}, "off", false},
		{turbo, files{cpu + "cpufreq/boost": "1"}, "on", true},
		{quotaOfFour, nil, unknown, false},
		{quotaOfFour, files{"proc/self/cgroup": "0::/", "sys/fs/cgroup/cpu.max": "max 100000"}, "none", false},
		{quotaOfFour, files{"proc/self/cgroup": "0::/a/b", "sys/fs/cgroup/a/b/cpu.max": "300000 100000", "sys/fs/cgroup/a/cpu.max": "150000 100000"}, "1.5 cores", true},
		{quotaOfFour, files{"proc/self/cgroup": "2:cpu:/x", "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "400000", "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000"}, "4 cores", false},
		{quotaOfFour, files{"proc/self/cgroup": "2:cpu:/x", "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "-1", "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000"}, "none", false},
		{battery, nil, unknown, false},
		{battery, files{"sys/class/power_supply/AC/online": "1"}, "none", false},
		{battery, files{"sys/class/power_supply/BAT0/status": "Full"}, "plugged in", false},
		{battery, files{"sys/class/power_supply/BAT0/status": "Discharging"}, "discharging", true},
	}
	for _, test := range tests {
		root := fstest.MapFS{}
		for name, text := range test.files {
			root[name] = &fstest.MapFile{Data: []byte(text + "\n")}
		}
		if got := test.inspect(root); got.State != test.state || (got.Advice != "") != test.advises {
			t.Errorf("%v gives %+v, want the state %q, with advice: %t", test.files, got, test.state, test.advises)
		}
	}
}

func TestLoadIsJudgedPerCore(t *testing.T) {
	if judgeLoad(3, 16).Advice != "" || judgeLoad(3, 2).Advice == "" {
		t.Error("a load of 3 should be fine on 16 cores and too much on 2")
	}
}

func TestLevels(t *testing.T) {
	// The standard deviation of 100-d, 100, 100+d is d.
	for d, want := range map[float64]string{1: "low: the same work varies by 1.0%", 5: "moderate", 20: "high"} {
		if got := judgeTimes([]float64{100 - d, 100, 100 + d}).State; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
