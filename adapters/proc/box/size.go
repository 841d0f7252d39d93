package box

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
)

// leastBytes is more than a size that lacks its unit is likely to be.
const leastBytes = 16 << 20

// ParseSize reads 512MiB or 1.5GB. As for Docker and Java, 512m is 512MiB. No text gives 0.
func ParseSize(text string) (int64, error) {
	if text == "" {
		return 0, nil
	}
	size := strings.ToLower(strings.TrimSpace(text))
	if strings.TrimRight(size, "kmgt") != size {
		size += "i"
	}
	bytes, err := humanize.ParseBytes(size)
	if err != nil || bytes < leastBytes || bytes > 1<<50 {
		return 0, fmt.Errorf("memory is a size of at least 16MiB, such as 512MiB or 2GiB, not %q", text)
	}
	return int64(bytes), nil
}
