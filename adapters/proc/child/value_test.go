package child

import (
	"encoding/json"
	"testing"
)

func TestTextThatIsNotUnicodeStaysDistinct(t *testing.T) {
	for quoted, want := range map[string]string{
		`"a\ud83d\ude00\\ud800\n\u00e9"`: "a😀\\ud800\né",
		`"\uD800 \udfff"`:                "\uFFFDud800 \uFFFDudfff",
		`"\ud800\ud83d\ude00"`:           "\uFFFDud800😀",
		"\"\xff\xfe\uFFFD\"":             "\uFFFDxff\uFFFDxfe\uFFFD",
	} {
		var got markedText
		if err := json.Unmarshal([]byte(quoted), &got); err != nil || string(got) != want {
			t.Errorf("%q gave %q, %v", quoted, got, err)
		}
	}
}
