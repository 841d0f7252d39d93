package jsonstream

import (
	"errors"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Error says where a document went wrong, so that the caller can word it for its kind of file.
type Error struct {
	// Offset counts the bytes before the fault.
	Offset int64
	// Syntax says why the text is not JSON. If it is nil, the value at Pointer,
	// such as "/results/0", does not fit the type Expected.
	Syntax   error
	Pointer  string
	Expected reflect.Type

	cause error
}

func (e *Error) Error() string { return e.cause.Error() }
func (e *Error) Unwrap() error { return e.cause }

// located leaves alone an error that is not the document's, such as one of reading.
func located(err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return &Error{Offset: syntax.ByteOffset, Syntax: syntax.Err, cause: err}
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		return &Error{Offset: meaning.ByteOffset, Pointer: string(meaning.JSONPointer), Expected: meaning.GoType, cause: err}
	}
	return err
}
