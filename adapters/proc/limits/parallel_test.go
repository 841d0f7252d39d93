package limits

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestOnAllCoresEndsAllWorkAndThenHandsOnAPanic(t *testing.T) {
	shares := make([]int, 4)
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "divide by zero") || !slices.Equal(shares, []int{6, 0, 3, 2}) {
			t.Errorf("%v, after %s", shares, cause)
		}
	}()
	OnAllCores([]int{1, 0, 2, 3}, func(i, divisor int) { shares[i] = 6 / divisor })
}
