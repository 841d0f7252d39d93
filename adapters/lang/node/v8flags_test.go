package node

import (
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func TestDenoTakesTheUsersV8FlagsBesideOurs(t *testing.T) {
	t.Parallel()
	dir := adaptertest.Tree(t, map[string]string{
		"flags.mjs": `export const run = () => [typeof gc, typeof externalizeString].filter((type) => type === "function").length;`,
	})
	flagged := contender(Deno, dir, "flags.mjs", "run")
	flagged.Runtime.Args = []string{"--v8-flags=--expose-externalize-string"}
	flagged.Returns(t, "int:2")
}
