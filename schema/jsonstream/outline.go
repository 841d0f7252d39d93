package jsonstream

import (
	"io"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Outline reads a document into maps, slices and plain values, without its bulk.
// The items of the list under the top-level key go to visit, one at a time. That
// list, and any that holds only numbers, is empty in the outline.
func Outline(r io.Reader, key string, visit func(index int, item any)) (any, error) {
	o := outliner{decoder: jsontext.NewDecoder(r), streamed: jsontext.Pointer("").AppendToken(key), visit: visit}
	outline, err := o.value()
	return outline, located(err)
}

type outliner struct {
	decoder  *jsontext.Decoder
	streamed jsontext.Pointer
	visit    func(index int, item any)
}

func (o *outliner) value() (any, error) {
	token, err := o.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		return o.object()
	case '[':
		return o.array()
	case '"':
		return token.String(), nil
	case '0':
		return strconv.ParseFloat(token.String(), 64)
	case 'n':
		return nil, nil
	default:
		return token.Bool(), nil
	}
}

func (o *outliner) object() (any, error) {
	object := map[string]any{}
	for {
		token, err := o.decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return object, err
		}
		key := token.String()
		if object[key], err = o.value(); err != nil {
			return nil, err
		}
	}
}

func (o *outliner) array() (any, error) {
	streamed := o.decoder.StackDepth() == 2 && o.decoder.StackPointer() == o.streamed
	numbers := 0
	for ; o.decoder.PeekKind() == '0'; numbers++ {
		if err := o.decoder.SkipValue(); err != nil {
			return nil, err
		}
	}
	items := []any{}
	if o.decoder.PeekKind() != ']' {
		items = slices.Repeat([]any{0}, numbers)
	}
	for i := 0; o.decoder.PeekKind() != ']'; i++ {
		item, err := o.value()
		switch {
		case err != nil:
			return nil, err
		case streamed:
			o.visit(i, item)
		default:
			items = append(items, item)
		}
	}
	_, err := o.decoder.ReadToken()
	return items, err
}
