package validate

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// Machines and releases round differently. Figures must agree to nine digits, or
// to six where a subtraction magnifies the rounding.
const (
	tolerance          = 1e-9
	magnifiedTolerance = 1e-6
	// negligible is a difference that counts as none beside zero.
	negligible = 1e-10
)

var magnified = map[string]bool{"stddev_ns": true, "cv_pct": true, "p": true, "holm_p": true, "adjusted_p": true, "margin": true}

// differ walks a stored report beside a recomputed one. It goes by reflection,
// so a derived field that is not recomputed shows as a difference.
type differ struct{ faults []string }

func (d *differ) compare(path []string, stored, want reflect.Value) {
	switch stored.Kind() {
	case reflect.Pointer:
		if stored.IsNil() != want.IsNil() {
			d.report(path, stored, want)
		} else if stored.Pointer() != want.Pointer() {
			d.compare(path, stored.Elem(), want.Elem())
		}
	case reflect.Struct:
		d.compareFields(path, stored, want)
	case reflect.Slice:
		if stored.Len() != want.Len() {
			d.faults = append(d.faults, fmt.Sprintf("%s has %d entries, but the samples give %d", fieldName(path), stored.Len(), want.Len()))
			return
		}
		// Raw data is shared between the two, and need not be walked.
		for i := 0; i < stored.Len() && stored.Pointer() != want.Pointer(); i++ {
			d.compare(append(path, strconv.Itoa(i)), stored.Index(i), want.Index(i))
		}
	case reflect.Float64:
		if !agree(stored.Float(), want.Float(), path[len(path)-1]) {
			d.report(path, stored, want)
		}
	default:
		if !reflect.DeepEqual(stored.Interface(), want.Interface()) {
			d.report(path, stored, want)
		}
	}
}

func (d *differ) compareFields(path []string, stored, want reflect.Value) {
	for i := range stored.NumField() {
		field := stored.Type().Field(i)
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case field.Anonymous:
			d.compare(path, stored.Field(i), want.Field(i))
		case field.IsExported() && name != "advice":
			d.compare(append(path, name), stored.Field(i), want.Field(i))
		}
	}
}

func agree(stored, want float64, field string) bool {
	relative := tolerance
	if magnified[field] {
		relative = magnifiedTolerance
	}
	return math.Abs(stored-want) <= relative*math.Abs(stored)+negligible
}

func (d *differ) report(path []string, stored, want reflect.Value) {
	d.faults = append(d.faults, fmt.Sprintf("%s is %s, but from the samples it is %s", fieldName(path), show(stored), show(want)))
}

func show(value reflect.Value) string {
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Invalid:
		return "absent"
	case reflect.Struct:
		return "present"
	case reflect.String:
		return strconv.Quote(value.String())
	case reflect.Float64:
		return fmt.Sprintf("%.12g", value.Float())
	default:
		return fmt.Sprint(value)
	}
}
