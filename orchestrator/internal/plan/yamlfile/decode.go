package yamlfile

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
)

// Decode fills what into points to. An absent value changes nothing, so
// defaults can be set first.
//
// A struct's yaml tags name its keys, `yaml:",inline"` adds those of an inner
// struct, and `jsonschema:"required"` marks those that must be there. Any other
// key is an error, unless it is among otherKeys, which the caller reads itself.
// A single value serves where a list is wanted. A time.Duration needs a unit.
//
// A type can take part through these methods:
//
//	Choices() []string                           the values of a string type
//	SetPath(string)                              a path, made absolute, which must exist
//	SetFolders(path string, below bool)          the same, which may end in /... for all below it
//	UnmarshalText([]byte) error                  a single value in its own syntax
//	UnmarshalYAML(decode func(any) error) error  a value of several shapes
//	Validate() error                             a check once it is filled
func (n Node) Decode(into any, otherKeys ...string) error {
	if !n.Present() {
		return nil
	}
	if err := n.fill(into, otherKeys); err != nil {
		return err
	}
	if checked, ok := into.(interface{ Validate() error }); ok {
		return n.locate(checked.Validate())
	}
	return nil
}

// locate gives the value's position to an error from a type's own method.
func (n Node) locate(err error) error {
	switch {
	case err == nil:
		return nil
	case n.key == "":
		return n.Errorf("%w", err)
	}
	return n.Errorf("%s: %w", n.key, err)
}

func (n Node) fill(into any, otherKeys []string) (err error) {
	value := reflect.ValueOf(into).Elem()
	switch target := into.(type) {
	case *Node:
		*target = n
	case *time.Duration:
		*target, err = n.duration()
	case interface{ SetPath(string) }:
		var path string
		path, err = n.path()
		target.SetPath(path)
	case interface{ SetFolders(string, bool) }:
		var path string
		top, below := strings.CutSuffix(strings.ReplaceAll(n.raw.Value, `\`, "/"), "/...")
		n.raw = new(*n.raw)
		n.raw.Value = top
		path, err = n.path()
		target.SetFolders(path, below)
	case interface{ UnmarshalYAML(func(any) error) error }:
		var inner error
		err = target.UnmarshalYAML(func(shape any) error {
			inner = n.Decode(shape, otherKeys...)
			return inner
		})
		if inner == nil {
			err = n.locate(err)
		}
	case encoding.TextUnmarshaler:
		var text string
		if text, err = n.Text(); err == nil {
			err = n.locate(target.UnmarshalText([]byte(text)))
		}
	case interface{ Choices() []string }:
		var choice string
		choice, err = n.choice(target.Choices())
		value.SetString(choice)
	default:
		err = n.fillByKind(value, otherKeys)
	}
	return err
}

func (n Node) fillByKind(value reflect.Value, otherKeys []string) error {
	switch value.Kind() {
	case reflect.Struct:
		return n.fillStruct(value, otherKeys)
	case reflect.Map:
		return n.fillMap(value)
	case reflect.Slice:
		return n.fillSlice(value)
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		return n.Decode(value.Interface())
	case reflect.String:
		text, err := n.Text()
		value.SetString(text)
		return err
	case reflect.Bool:
		truth, err := n.boolean()
		value.SetBool(truth)
		return err
	case reflect.Float64:
		number, err := n.float()
		value.SetFloat(number)
		return err
	case reflect.Int, reflect.Int64:
		number, err := n.integer()
		if err != nil {
			return err
		}
		if !number.IsInt64() || value.OverflowInt(number.Int64()) {
			return n.mismatch("a smaller number")
		}
		value.SetInt(number.Int64())
		return nil
	default:
		return fmt.Errorf("yamlfile cannot decode into %s", value.Type())
	}
}

func (n Node) fillSlice(slice reflect.Value) error {
	items := n.Items()
	slice.Set(reflect.MakeSlice(slice.Type(), len(items), len(items)))
	for i, item := range items {
		if !item.Present() {
			return item.Errorf("%s has an empty item; remove it, or quote it if it is a string", n.key)
		}
		if err := item.Decode(slice.Index(i).Addr().Interface()); err != nil {
			return err
		}
	}
	return nil
}

func (n Node) fillMap(target reflect.Value) error {
	entries, err := n.Entries()
	if err != nil {
		return err
	}
	target.Set(reflect.MakeMap(target.Type()))
	for _, entry := range entries {
		key, value := reflect.New(target.Type().Key()), reflect.New(target.Type().Elem())
		if err := entry.At.Decode(key.Interface()); err != nil {
			return err
		}
		if err := entry.Value.Decode(value.Interface()); err != nil {
			return err
		}
		target.SetMapIndex(key.Elem(), value.Elem())
	}
	return nil
}

// field is a key that a struct accepts.
type field struct {
	key      string
	value    reflect.Value
	required bool
}

func fieldsOf(target reflect.Value) []field {
	var fields []field
	for i := range target.NumField() {
		tag := target.Type().Field(i).Tag
		key, options, _ := strings.Cut(tag.Get("yaml"), ",")
		switch {
		case options == "inline":
			fields = append(fields, fieldsOf(target.Field(i))...)
		case key != "" && key != "-":
			required := slices.Contains(strings.Split(tag.Get("jsonschema"), ","), "required")
			fields = append(fields, field{key, target.Field(i), required})
		}
	}
	return fields
}

func (n Node) fillStruct(target reflect.Value, otherKeys []string) error {
	fields := fieldsOf(target)
	keys := lists.Map(fields, func(f field) string { return f.key })
	if !n.IsMapping() {
		return n.mismatch("keys with values (" + strings.Join(keys, ", ") + ")")
	}
	entries, err := n.Entries()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if i := slices.Index(keys, entry.Key); i >= 0 {
			if err := entry.Value.Decode(fields[i].value.Addr().Interface()); err != nil {
				return err
			}
		} else if !slices.Contains(otherKeys, entry.Key) {
			return entry.unknown(append(keys, otherKeys...))
		}
	}
	for _, field := range fields {
		if field.required && !n.Get(field.key).Present() {
			return n.locate(fmt.Errorf("the key %q is missing; add it", field.key))
		}
	}
	return nil
}

func (e Entry) unknown(known []string) error {
	if key, value, glued := strings.Cut(e.Key, ":"); glued && slices.Contains(known, key) {
		return e.At.Errorf("unknown key %q; put a space after the colon, as in %s: %s", e.Key, key, value)
	}
	return e.At.Errorf("unknown key %.80q; %s", e.Key, phrase.Suggest(e.Key, known))
}
