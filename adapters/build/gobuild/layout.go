package gobuild

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

// layoutsAtOnce are linked side by side, while nothing is being measured.
const layoutsAtOnce = 4

// LaidOut is the program that programAt gives for the plain executable, except that each layout
// is linked with its functions in another order. Where one lands can move its time by a tenth,
// which would otherwise pass for a change in the code.
func (c *Compiled) LaidOut(plain string, programAt func(executable string) adapters.Program) adapters.Program {
	program := programAt(plain)
	program.Code, program.Sources = c.Code, c.Sources()
	program.Layouts = version.Compare(c.builder.Env.GOVERSION, "go1.23") >= 0
	program.Launch = func(ctx context.Context, launch adapters.Launch) (adapters.Process, error) {
		executable := plain
		if launch.Layout > 0 {
			first := launch.Layout - (launch.Layout-1)%layoutsAtOnce
			dir, _, err := cache.Get(ctx, cache.NewKey("go", c.Digest, "layouts", strconv.Itoa(first)), func(dir string) error {
				return c.linkLayouts(ctx, dir, first)
			})
			if err != nil {
				return nil, err
			}
			executable = layoutPath(dir, launch.Layout)
		}
		return programAt(executable).Launch(ctx, launch)
	}
	return program
}

func layoutPath(dir string, layout int) string {
	return filepath.Join(dir, strconv.Itoa(layout), executableName)
}

func (c *Compiled) linkLayouts(ctx context.Context, dir string, first int) error {
	linker := c.builder
	// The go command and the linker spend about a sixth of their time collecting.
	linker.tool.Env = append(slices.Clone(linker.tool.Env), "GOGC=400")
	var linking sync.WaitGroup
	errs := make([]error, layoutsAtOnce)
	for i := range errs {
		// Only profiles need symbols, and without them a link takes half as long.
		flags := c.builder.ldflags([]string{"-s", "-w", fmt.Sprint("-randlayout=", first+i)})
		linking.Go(func() { errs[i] = linker.build(ctx, layoutPath(dir, first+i), flags...) })
	}
	linking.Wait()
	// The go command has read the sources again. Compiling adds its mark of the C headers anew.
	again := linker
	again.tool.Env = slices.DeleteFunc(slices.Clone(again.tool.Env), func(variable string) bool { return strings.Contains(variable, headersMark) })
	if now, err := again.Compile(ctx); ctx.Err() == nil && (err != nil || now.Digest != c.Digest) {
		return fmt.Errorf("a source of %s %w", c.builder.tool.Dir, adapters.ErrEdited)
	}
	return errors.Join(errs...)
}
