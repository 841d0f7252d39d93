package formats

import (
	"fmt"
	"strconv"
	"strings"
)

const plainNumbersAdvice = "save the numbers without thousands separators or units"

// decimals watches how a table writes its numbers. 1,234 may be a fraction or a
// thousand, and only the rest of the file can tell.
type decimals struct{ point, comma mark }

// mark is the use of one character inside numbers.
type mark struct {
	line  int
	first string
	// decimal is true once it stood where no thousands separator can.
	decimal bool
}

// Number is a cell of the current row that must hold a number from 0 up.
func (t *Table) Number(column int) float64 {
	text := t.Text(column)
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	switch {
	case text == "":
		t.Fail("%s is empty; fill it in or delete the row", t.names[column])
	case err != nil:
		t.Fail("%s is %q, which is not a number; %s", t.names[column], text, plainNumbersAdvice)
	case isUnknown(value):
		t.Fail("%s is %s, which no measurement can give; correct or delete the row", t.names[column], text)
	default:
		t.decimals.point.observe(t, text, '.')
		t.decimals.comma.observe(t, text, ',')
	}
	return value
}

func (m *mark) observe(t *Table, number string, character byte) {
	if m.decimal {
		return
	}
	at := strings.IndexByte(number, character)
	if at < 0 {
		return
	}
	if m.line == 0 {
		m.line, m.first = t.line(), number
	}
	m.decimal = at == 0 || at > 3 || number[0] == '0' || len(number)-at != len(",000")
}

func (d *decimals) check(separator rune) error {
	const ambiguous = "line %d: %s may be a fraction or have a thousands separator; " + plainNumbersAdvice + ", with commas between cells"
	switch point, comma := d.point, d.comma; {
	case point.line > 0 && comma.line > 0:
		return fmt.Errorf("line %d has %s but line %d has %s; %s", comma.line, comma.first, point.line, point.first, plainNumbersAdvice)
	case comma.line > 0 && !comma.decimal:
		return fmt.Errorf(ambiguous, comma.line, comma.first)
	case point.line > 0 && !point.decimal && separator == ';':
		return fmt.Errorf(ambiguous, point.line, point.first)
	}
	return nil
}
