package benchmarks

import (
	"os"
	"strconv"
	"strings"
)

// ReadOrders loads the input of Revenue.
func ReadOrders(path string) (string, error) {
	text, err := os.ReadFile(path)
	return string(text), err
}

// Revenue parses a JSON list of orders into maps and lists, and adds up the paid ones.
func Revenue(text string) float64 {
	total := 0.0
	for _, value := range (&parser{text: text}).value().([]any) {
		if order := value.(map[string]any); order["paid"].(bool) {
			for _, value := range order["items"].([]any) {
				item := value.(map[string]any)
				total += item["quantity"].(float64) * item["price"].(float64)
			}
		}
	}
	return total
}

// parser reads JSON that is known to be valid.
type parser struct {
	text string
	at   int
}

func (p *parser) value() any {
	switch p.peek() {
	case '{':
		object := map[string]any{}
		for p.at++; p.more('}'); {
			key := p.quoted()
			p.peek()
			p.at++ // the colon
			object[key] = p.value()
		}
		return object
	case '[':
		list := []any{}
		for p.at++; p.more(']'); {
			list = append(list, p.value())
		}
		return list
	case '"':
		return p.quoted()
	case 't':
		p.at += len("true")
		return true
	case 'f':
		p.at += len("false")
		return false
	case 'n':
		p.at += len("null")
		return nil
	}
	start := p.at
	for c := p.text[p.at]; c > ' ' && c != ',' && c != ']' && c != '}'; c = p.text[p.at] {
		p.at++
	}
	number, _ := strconv.ParseFloat(p.text[start:p.at], 64)
	return number
}

// peek skips white space.
func (p *parser) peek() byte {
	for p.text[p.at] <= ' ' {
		p.at++
	}
	return p.text[p.at]
}

// more steps over a comma or the closing bracket, and says whether a value follows.
func (p *parser) more(closing byte) bool {
	c := p.peek()
	if c == ',' || c == closing {
		p.at++
	}
	return c != closing
}

func (p *parser) quoted() string {
	p.peek()
	p.at++
	unescaped, start := "", p.at
	for p.text[p.at] != '"' {
		if p.text[p.at] == '\\' {
			unescaped += p.text[start:p.at]
			unescaped += string(p.escape())
			start = p.at
		} else {
			p.at++
		}
	}
	p.at++
	return unescaped + p.text[start:p.at-1]
}

func (p *parser) escape() rune {
	letter := p.text[p.at+1]
	p.at += 2
	if letter != 'u' {
		return rune("\"\\/\b\f\n\r\t"[strings.IndexByte(`"\/bfnrt`, letter)])
	}
	p.at += 4
	code, _ := strconv.ParseInt(p.text[p.at-4:p.at], 16, 32)
	return rune(code)
}
