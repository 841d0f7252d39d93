// Package jsonstream reads and writes JSON too large to hold as text. It is not an API.
//
// A report is millions of numbers. encoding/json would keep all of its text in
// memory, read a null among them as 0, and let a repeated key overwrite the first.
// Go's experimental JSON library can be told to do none of that, but its API may
// change, so only this package imports it.
//
// [Write] and [Read] are for our own files, and [ReadLenient] for those of other
// harnesses. [Pick] looks at a file's header, and [Outline] at its shape. A fault
// in a document is an [Error], which has its place. For small messages, use
// encoding/json.
package jsonstream

import (
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

var (
	// encoding gives what encoding/json would, so other programs need only package schema.
	encoding = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false),
		json.WithMarshalers(json.MarshalToFunc(encodeColumn)))

	strict = json.JoinOptions(jsonv1.FormatDurationAsNano(true),
		json.WithUnmarshalers(json.JoinUnmarshalers(json.UnmarshalFromFunc(decodeColumn), json.UnmarshalFromFunc(refuseNull))))
)

// Write streams a value as compact JSON.
func Write(w io.Writer, value any) error { return json.MarshalWrite(w, value, encoding) }

// Marshal is Write for a small value.
func Marshal(value any) ([]byte, error) { return json.Marshal(value, encoding) }

// Read streams one document into target. It refuses a repeated key, invalid
// UTF-8, and null in the place of a float64.
func Read(r io.Reader, target any) error { return located(json.UnmarshalRead(r, target, strict)) }

// Unmarshal is Read for a small document.
func Unmarshal(text []byte, target any) error { return located(json.Unmarshal(text, target, strict)) }

// ReadLenient is Read for what another program wrote, and refuses none of those
// three. Older JMH versions, for one, write metric names in the platform's encoding.
func ReadLenient(r io.Reader, target any) error {
	return located(json.UnmarshalRead(r, target, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)))
}

// Pick reads the values of some top-level keys into their targets, and stops once
// it has them all. It finds none in a document that is not an object.
func Pick(r io.Reader, targets map[string]any) error {
	decoder := jsontext.NewDecoder(r)
	if open, err := decoder.ReadToken(); err != nil || open.Kind() != '{' {
		return located(err)
	}
	for missing := len(targets); missing > 0 && decoder.PeekKind() != '}'; {
		key, err := decoder.ReadToken()
		if err != nil {
			return located(err)
		}
		if target, wanted := targets[key.String()]; wanted {
			missing--
			err = json.UnmarshalDecode(decoder, target)
		} else {
			err = decoder.SkipValue()
		}
		if err != nil {
			return located(err)
		}
	}
	return nil
}

// refuseNull keeps a number that must be there from being read as 0.
func refuseNull(decoder *jsontext.Decoder, _ *float64) error {
	if decoder.PeekKind() == 'n' {
		return errors.New("not a number")
	}
	return json.SkipFunc
}
