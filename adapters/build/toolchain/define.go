package toolchain

import (
	"context"

	"github.com/orchestrate/orchestrate/adapters"
)

// Definition lets an adapter describe a Kind in its own folder. Kind explains the fields that they share.
type Definition struct {
	Name, Title, Executable, HomeVariable, Oldest string
	Folders                                       []string
	// ReadProbe is given what the executable prints for ProbeArgs.
	ProbeArgs    []string
	ReadProbe    func(printed string) (adapters.Toolchain, error)
	CondaPackage string
	Pins         []string
}

// Define adds a kind to Kinds, so that doctor lists and installs it. It is for a package's variables.
func Define(d Definition) *Kind {
	kind := &Kind{
		Name: d.Name, Title: d.Title, executable: d.Executable, homeVariable: d.HomeVariable, oldest: d.Oldest,
		folders: d.Folders, condaPackage: d.CondaPackage, pins: d.Pins,
		probe: func(ctx context.Context, executable string) ([]adapters.Toolchain, error) {
			printed, err := ask(ctx, executable, d.ProbeArgs...)
			if err != nil {
				return nil, err
			}
			found, err := d.ReadProbe(printed)
			if err != nil {
				return nil, err
			}
			return []adapters.Toolchain{found}, nil
		},
	}
	Kinds = append(Kinds, kind)
	return kind
}
