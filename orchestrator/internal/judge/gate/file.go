package gate

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	fileVersion = 1
	runtimesKey = "runtimes"
	noCeiling   = "none"
)

// File is a thresholds file. The zero value has no limit yet.
type File struct {
	// Strict makes an inconclusive slowdown or a missing benchmark fail.
	Strict bool
	// Budget is how long one benchmark may be measured while its slowdown is
	// undecided. Zero leaves it to the run's settings.
	Budget time.Duration

	name, sha256 string
	thresholds   []located
	accepted     []schema.Acceptance
	// part is set if the limits are for a shard.
	part *schema.GatePart
	// run is set once a run has been prepared.
	run *ruling
}

// located is a threshold with the positions of its value and of the name above it.
type located struct {
	schema.Threshold
	at, section position
}

// position begins a message with where a threshold was set.
type position interface {
	Errorf(format string, args ...any) error
}

// flagPosition is that of a threshold from the command line.
type flagPosition string

func (p flagPosition) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", string(p), fmt.Errorf(format, args...))
}

// Limit adds a ceiling in percent for every benchmark, as the named flag asks.
// An entry of the file that is narrower or lower wins over it.
func (f *File) Limit(flag string, limit schema.Limit, percent float64) {
	f.thresholds = append(f.thresholds, located{
		Threshold: schema.Threshold{Platform: wildcard, Benchmark: wildcard, Limit: limit, Ceiling: &percent},
		at:        flagPosition(flag), section: flagPosition(flag),
	})
}

// Read reads a thresholds file in JSON or YAML. It checks the sections of every
// platform, so that a mistake shows on the machine where it is made.
func Read(path string) (*File, error) {
	root, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	// The version comes first: a newer file may well have keys that we do not know.
	version := fileVersion
	if err := root.Get("version").Decode(&version); err != nil {
		return nil, err
	}
	if version != fileVersion {
		return nil, root.Get("version").Errorf("this orchestrate reads thresholds of version %d, not %d; correct the version or upgrade", fileVersion, version)
	}
	var top struct {
		Version   int           `yaml:"version" jsonschema:"required"`
		Platforms yamlfile.Node `yaml:"platforms" jsonschema:"required"`
	}
	if err := root.Decode(&top, "$schema"); err != nil {
		return nil, err
	}
	file := &File{name: path, sha256: fmt.Sprintf("%x", sha256.Sum256(root.FileContent()))}
	return file, eachEntry(top.Platforms, top.Platforms, file.readPlatform)
}

// eachEntry visits the keys of a mapping, which must have some. at is its name's position.
func eachEntry(at, mapping yamlfile.Node, visit func(yamlfile.Entry) error) error {
	entries, err := mapping.Entries()
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		return at.Errorf("this section holds no limit; add one, such as p95: 5ms under a platform and a benchmark, or remove the section")
	}
	for _, entry := range entries {
		if err := visit(entry); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) readPlatform(section yamlfile.Entry) error {
	platform := strings.ToLower(strings.TrimSpace(section.Key))
	if !isPlatform(platform) {
		return section.At.Errorf(`%.80q is not a platform; write "*" or Go's names for a system and a processor, such as linux/amd64, darwin/arm64 or windows/amd64`, section.Key)
	}
	return eachEntry(section.At, section.Value, func(benchmark yamlfile.Entry) error {
		return f.readLimits(benchmark, schema.Threshold{Platform: platform, Benchmark: strings.TrimSpace(benchmark.Key)})
	})
}

// isPlatform keeps a section such as linux/x64 from being taken for another machine's.
func isPlatform(name string) bool {
	system, processor, _ := strings.Cut(name, "/")
	systems := strings.Fields("aix android darwin dragonfly freebsd illumos ios linux netbsd openbsd solaris windows")
	processors := strings.Fields("386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x")
	return name == wildcard || slices.Contains(systems, system) && slices.Contains(processors, processor)
}

// readLimits reads the section of a benchmark, or of one runtime within it.
func (f *File) readLimits(section yamlfile.Entry, scope schema.Threshold) error {
	keys := lists.Map(schema.Limits(), func(limit schema.Limit) string { return string(limit) })
	if scope.Runtime == "" {
		keys = append(keys, runtimesKey)
	}
	return eachEntry(section.At, section.Value, func(entry yamlfile.Entry) error {
		switch {
		case !slices.Contains(keys, entry.Key):
			return entry.At.Errorf("unknown key %.80q; %s", entry.Key, phrase.Suggest(entry.Key, keys))
		case entry.Key == runtimesKey:
			return eachEntry(entry.At, entry.Value, func(runtime yamlfile.Entry) error {
				narrowed := scope
				if narrowed.Runtime = strings.TrimSpace(runtime.Key); narrowed.Runtime == "" {
					return runtime.At.Errorf("a runtime needs a name")
				}
				return f.readLimits(runtime, narrowed)
			})
		}
		threshold := located{Threshold: scope, at: entry.At, section: section.At}
		threshold.Limit = schema.Limit(entry.Key)
		var err error
		threshold.Ceiling, err = readCeiling(entry.Value, threshold.Limit)
		f.thresholds = append(f.thresholds, threshold)
		return err
	})
}

func readCeiling(value yamlfile.Node, limit schema.Limit) (*float64, error) {
	text, err := value.Text()
	if err != nil || strings.EqualFold(text, noCeiling) {
		return nil, err
	}
	ceiling, err := parseAmount(text, limit.Unit())
	if err != nil {
		return nil, value.Errorf("%s: %w, or %s", limit, err, noCeiling)
	}
	return &ceiling, nil
}
