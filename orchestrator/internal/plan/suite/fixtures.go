package suite

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/schema"
)

// cacheState is all that is known: hashing a file pulls it through the OS's
// cache, and nothing evicts it on purpose.
const cacheState = "read before measuring, not evicted"

// FixturesOf lists the fixtures that a suite pins.
func FixturesOf(file *File) ([]Fixture, error) {
	var fixtures []Fixture
	for _, item := range file.Fixtures.Items() {
		var keys FixtureKeys
		if err := item.Decode(&keys); err != nil {
			return nil, err
		}
		name, err := item.Get("path").Text()
		if err != nil {
			return nil, item.Errorf("a fixture needs a path and a sha256")
		}
		if digest, err := hex.DecodeString(keys.SHA256); err != nil || len(digest) != sha256.Size {
			return nil, item.Get("sha256").Errorf("sha256 needs 64 hexadecimal digits; sha256sum %s prints them", name)
		}
		if info, err := os.Stat(string(keys.Path)); err != nil || !info.Mode().IsRegular() {
			return nil, item.Errorf("the fixture %s is not a plain file; list each file on its own", name)
		}
		fixtures = append(fixtures, Fixture{Name: name, Path: string(keys.Path), SHA256: strings.ToLower(keys.SHA256)})
	}
	return fixtures, nil
}

// VerifyFixtures checks that each fixture has the content that the suite pins,
// and describes them for the report. Call it just before measuring.
func (p *Plan) VerifyFixtures() ([]schema.Fixture, error) {
	var verified []schema.Fixture
	var failures []error
	for _, fixture := range p.Fixtures {
		sum, size, err := walk.Sum(fixture.Path)
		switch digest := hex.EncodeToString(sum[:]); {
		case err != nil:
			failures = append(failures, fmt.Errorf("fixture %s: %w", fixture.Name, err))
		case digest != fixture.SHA256:
			failures = append(failures, fmt.Errorf("fixture %s has SHA-256 %s, but the suite pins %s; restore the file, or update the suite if it was meant to change", fixture.Name, digest, fixture.SHA256))
		default:
			verified = append(verified, schema.Fixture{Path: fixture.Name, SHA256: digest, Bytes: size, Cache: cacheState})
		}
	}
	return verified, errors.Join(failures...)
}
