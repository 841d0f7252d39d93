package benchmarks

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
)

// ReadBytes loads the input of Digest.
func ReadBytes(path string) ([]byte, error) { return os.ReadFile(path) }

// Digest returns the standard library's SHA-256 in hexadecimal.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
