package native

import (
	"cmp"
	"context"
	"debug/elf"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

//go:embed sampler/sampler.c
var samplerSource embed.FS

// Frames says which functions of a profile are the harness's. Each pattern is held against "name in file".
type Frames struct {
	// Loop matches the timed loop and what it calls on the way to the benchmark, and Harness the rest.
	Loop, Harness *regexp.Regexp
	Caveat        string
}

// libraryFile matches the sources of standard libraries and of dependencies, and an unknown one.
var libraryFile = regexp.MustCompile(`^/rustc/|^/rust/|/rustlib/|/registry/src/|/git/checkouts/|^/usr/(include|lib)/|/_deps/|/include/c\+\+/|^\?\?|^$`)

// sampled changes a command to the program with its debugging information, and the sampler loaded into it.
func (b *Binary) sampled(ctx context.Context, command child.Command) (child.Command, error) {
	compiler := (*b.link)[0]
	dir, _, err := cache.Embedded(samplerSource).Unpack(ctx, cache.NewKey("sampler", compiler), func(dir string) error {
		_, err := cache.Compiler{Path: compiler, Args: strings.Fields("-O1 -shared -fPIC -x c sampler/sampler.c -o sampler.so"), Dir: dir}.Run(ctx)
		return err
	})
	if err != nil {
		return command, err
	}
	// The run removes this folder when it ends.
	scratch, _, err := cache.Scratch("samples")
	if err != nil {
		return command, err
	}
	samples := filepath.Join(scratch, "samples")
	command.ProfileEnv = []string{"LD_PRELOAD=" + filepath.Join(dir, "sampler.so") + " " + os.Getenv("LD_PRELOAD"), "ORCHESTRATE_SAMPLES=" + samples}
	command.Profiler = func(link child.Link) adapters.Profiler { return &profiler{b.Frames, link.PID, samples} }
	command.Path, err = b.relinked(ctx, b.dir, func(string) ([]string, error) { return nil, nil })
	return command, err
}

type profiler struct {
	Frames
	pid     int
	samples string
}

func (p *profiler) Begin(_ context.Context, kind adapters.ProfileKind) error {
	if kind != adapters.ProfileCPU {
		return errors.ErrUnsupported
	}
	return os.Truncate(p.samples, 0)
}

func (p *profiler) End(ctx context.Context) (adapters.Capture, error) {
	capture := adapters.Capture{SeesCollector: true, Caveat: p.Caveat}
	text, err := os.ReadFile(p.samples)
	if err != nil {
		return capture, err
	}
	var stacks [][]uint64
	for line := range strings.Lines(string(text)) {
		var stack []uint64
		for i, word := range strings.Fields(line) {
			address, _ := strconv.ParseUint(word, 16, 64)
			// A caller's address is that of the instruction after its call.
			stack = append(stack, address-uint64(min(i, 1)))
		}
		stacks = append(stacks, stack)
	}
	addresses := slices.Compact(slices.Sorted(slices.Values(slices.Concat(stacks...))))
	functions, err := p.name(ctx, addresses)
	for _, stack := range stacks {
		var frames []schema.Function
		for _, address := range stack {
			frames = append(frames, functions[address]...)
		}
		slices.Reverse(frames)
		capture.Stacks = append(capture.Stacks, adapters.Stack{Frames: frames, Weight: 1})
	}
	return capture, err
}

var codeMapping = regexp.MustCompile(`(?m)^(\w+)-(\w+) ..x. (\w+) \S+ \d+ +(.+)$`)

// name gives the functions at each address, the innermost of those that were inlined first.
func (p *profiler) name(ctx context.Context, addresses []uint64) (map[uint64][]schema.Function, error) {
	mappings, err := os.ReadFile(fmt.Sprintf("/proc/%d/maps", p.pid))
	functions := map[uint64][]schema.Function{}
	for _, match := range codeMapping.FindAllStringSubmatch(string(mappings), -1) {
		hex := func(i int) uint64 { n, _ := strconv.ParseUint(match[i], 16, 64); return n }
		from, _ := slices.BinarySearch(addresses, hex(1))
		to, _ := slices.BinarySearch(addresses, hex(2))
		path, inside := match[4], addresses[from:to]
		if len(inside) == 0 {
			continue
		}
		// A shared library names too few of its functions, and a wrong name is worse than none.
		if filepath.Base(path) != Executable {
			for _, address := range inside {
				functions[address] = []schema.Function{p.classify("("+filepath.Base(path)+")", "")}
			}
			continue
		}
		for chunk := range slices.Chunk(inside, 5000) {
			err = cmp.Or(err, p.lookUp(ctx, path, hex(1)-hex(3), chunk, functions))
		}
	}
	return functions, err
}

// lookUp asks addr2line, which comes with the linker. start is where the file's first byte would be in memory.
func (p *profiler) lookUp(ctx context.Context, path string, start uint64, addresses []uint64, into map[uint64][]schema.Function) error {
	file, err := elf.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD && segment.Flags&elf.PF_X != 0 {
			start -= segment.Vaddr - segment.Off
			break
		}
	}
	args := []string{"--addresses", "--functions", "--inlines", "--demangle", "--exe", path}
	for _, address := range addresses {
		args = append(args, strconv.FormatUint(address-start, 16))
	}
	printed, err := cache.Compiler{Path: "addr2line", Args: args}.Run(ctx)
	for i, answer := range strings.Split("\n"+strings.TrimSpace(printed), "\n0x")[1:] {
		for lines := strings.Split(answer, "\n")[1:]; len(lines) >= 2; lines = lines[2:] {
			function := p.classify(lines[0], lines[1][:max(0, strings.LastIndex(lines[1], ":"))])
			// What a library has inlined, such as a step of an iterator, counts as the function that uses it.
			if inlined := len(lines) > 2; !inlined || function.Origin != schema.OriginLibrary {
				into[addresses[i]] = append(into[addresses[i]], function)
			}
		}
	}
	return err
}

var (
	// nested matches an innermost list of a function's parameters or generic arguments.
	nested = regexp.MustCompile(`([\w)>])(?:<[^<>]*>|\([^()]*\)(?: const)?)`)
	// mangledRest is what a compiler adds to the name of a function, or of a copy of it.
	mangledRest = regexp.MustCompile(`::h[0-9a-f]{16}| \[clone [^]]*]|\.llvm\.\d+|\[abi:\w+]`)
)

func (f Frames) classify(name, file string) schema.Function {
	switch place := name + " in " + file; {
	case f.Loop.MatchString(place):
		return schema.Function{Origin: adapters.OriginLoop}
	case f.Harness.MatchString(place):
		return schema.Function{Origin: adapters.OriginHarness}
	}
	for name = mangledRest.ReplaceAllString(name, ""); nested.MatchString(name); {
		name = nested.ReplaceAllString(name, "$1")
	}
	function := schema.Function{Name: name, Origin: schema.OriginOwn}
	if libraryFile.MatchString(file) {
		function.Origin = schema.OriginLibrary
	}
	if file != "" && file != "??" {
		function.Where = filepath.Base(file)
	}
	return function
}
