package store

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// Identity describes a run. All of it but Seed, StartedAt and ToolVersion must be
// unchanged for samples from before and after an interruption to belong together.
type Identity struct {
	Seed      int64     `json:"seed"`
	StartedAt time.Time `json:"started_at"`

	ToolVersion string          `json:"tool_version"`
	SuiteDigest string          `json:"suite_digest"`
	Settings    schema.Settings `json:"settings"`
	// Defaults are those of the preset. A run goes on with the ones that it began with,
	// so that a release which retunes a preset still resumes it.
	Defaults schema.Settings `json:"-"`
	Shards   *schema.Shards  `json:"shards,omitempty"`
	Machine  schema.Machine  `json:"machine"`
	// Contenders is keyed by a name for people, such as "sieve n=5000 on go".
	Contenders map[string]Contender `json:"contenders"`
}

// Contender identifies the program behind one contender.
type Contender struct {
	BuildDigest      string `json:"build_digest"`
	ToolchainVersion string `json:"toolchain_version"`
}

// adoptBuilds takes over the build digests of another release, and says whether any
// differed. They cover the harness too, so across releases they tell nothing of the sources.
func (id *Identity) adoptBuilds(old *Identity) (differed bool) {
	// Development builds share a version, but only the first release named no correction.
	if id.ToolVersion == old.ToolVersion && (id.Settings.Correction == "") == (old.Settings.Correction == "") {
		return false
	}
	id.Contenders = maps.Clone(id.Contenders)
	for name, contender := range id.Contenders {
		if earlier, known := old.Contenders[name]; known && earlier.BuildDigest != contender.BuildDigest {
			contender.BuildDigest, differed = earlier.BuildDigest, true
			id.Contenders[name] = contender
		}
	}
	return differed
}

// changesSince names what differs from an earlier identity.
func (id *Identity) changesSince(old *Identity) []string {
	var changes []string
	if id.SuiteDigest != old.SuiteDigest {
		changes = append(changes, "the suite changed")
	}
	if fields := Differences(old.Settings, id.settingsSince(old)); fields != "" {
		changes = append(changes, "the settings changed ("+fields+")")
	}
	if fields := Differences(stable(old.Machine), stable(id.Machine)); fields != "" {
		changes = append(changes, "the machine changed ("+fields+")")
	}
	if id.Shards.String() != old.Shards.String() {
		return append(changes, fmt.Sprintf("it ran %v, not %v", old.Shards, id.Shards))
	}
	if change := firstContenderChange(old.Contenders, id.Contenders); change != "" {
		changes = append(changes, change)
	}
	return changes
}

// settingsSince takes the old value for each setting that was left to the same preset.
func (id *Identity) settingsSince(old *Identity) schema.Settings {
	settings := id.Settings
	if settings.Preset != old.Settings.Preset || id.Defaults == (schema.Settings{}) {
		return settings
	}
	for i, fields := 0, reflect.ValueOf(&settings).Elem(); i < fields.NumField(); i++ {
		if fields.Field(i).Equal(reflect.ValueOf(id.Defaults).Field(i)) {
			fields.Field(i).Set(reflect.ValueOf(old.Settings).Field(i))
		}
	}
	return settings
}

// stable rounds the memory, whose reported size moves a little from boot to boot.
func stable(machine schema.Machine) schema.Machine {
	const gib = 1 << 30
	machine.MemoryBytes = (machine.MemoryBytes + gib/2) / gib * gib
	return machine
}

func firstContenderChange(old, now map[string]Contender) string {
	for _, name := range slices.Sorted(maps.Keys(old)) {
		switch contender, planned := now[name]; {
		case !planned:
			return name + " is no longer in the plan"
		case contender.ToolchainVersion != old[name].ToolchainVersion:
			return fmt.Sprintf("the toolchain of %s changed from %q to %q", name, old[name].ToolchainVersion, contender.ToolchainVersion)
		case contender.BuildDigest != old[name].BuildDigest:
			return "the sources or build of " + name + " changed"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if _, planned := old[name]; !planned {
			return name + " is new in the plan"
		}
	}
	return ""
}

// Differences lists the fields in which two structs differ, under their JSON
// names, as in "samples: 30, then 50". It is empty if there are none.
func Differences[T schema.Settings | schema.Machine](first, second T) string {
	a, b := reflect.ValueOf(first), reflect.ValueOf(second)
	var fields []string
	for i := range a.NumField() {
		if !a.Field(i).Equal(b.Field(i)) {
			name, _, _ := strings.Cut(a.Type().Field(i).Tag.Get("json"), ",")
			fields = append(fields, fmt.Sprintf("%s: %v, then %v", strings.TrimSuffix(name, "_ns"), a.Field(i), b.Field(i)))
		}
	}
	return strings.Join(fields, "; ")
}
