package jsonstream

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// ReadWithout is Read, but leaves every value of type T empty. Their text is only checked to be JSON.
func ReadWithout[T any](r io.Reader, target any) error {
	skip := json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, _ *T) error {
		// This is several times as fast as SkipValue, which goes token by token.
		_, err := decoder.ReadValue()
		return err
	})
	others, _ := json.GetOption(strict, json.WithUnmarshalers)
	return located(json.UnmarshalRead(r, target, strict, json.WithUnmarshalers(json.JoinUnmarshalers(skip, others))))
}
