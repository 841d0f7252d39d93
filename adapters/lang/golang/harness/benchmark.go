//go:build go1.21

package harness

import (
	"fmt"
	"reflect"
)

// Benchmark is what the generated driver hands to Main. Its arguments and
// results are package variables, which the compiler must load and store on every
// call: that is what defeats constant folding, hoisting and dead-code removal.
type Benchmark struct {
	// Setup and Reset are the user's functions, or nil.
	Setup, Reset any
	// Args points to the variables that Loop passes, and Results to those it assigns.
	Args, Results []any
	// Loop calls the function n times. EmptyLoop does the same without the call.
	Loop, EmptyLoop func(n int64) error
	// NewWorker gives a thread Args, Results and a Loop of its own.
	NewWorker func() *Benchmark

	args []reflect.Value
	// crew is set if several threads were asked for.
	crew *crew
	// lanes are the workers that keep calls in flight.
	lanes []*Benchmark
}

var errorType = reflect.TypeOf(new(error)).Elem()

func (b *Benchmark) arguments() (args []reflect.Value) {
	for _, pointer := range b.Args {
		args = append(args, reflect.ValueOf(pointer).Elem())
	}
	return args
}

func (b *Benchmark) setup(words []string) error {
	var types []reflect.Type
	b.args = b.arguments()
	for _, arg := range b.args {
		types = append(types, arg.Type())
	}
	values, err := b.inputs(words, types)
	if err != nil {
		return err
	}
	if b.Reset != nil && !assignable(b.args, parameterTypes(b.Reset)) {
		return fmt.Errorf("reset must take what the function takes, %v, but is %T", types, b.Reset)
	}
	for i, value := range values {
		b.args[i].Set(value)
	}
	return nil
}

// inputs are the params, or the state that setup makes of them.
func (b *Benchmark) inputs(words []string, types []reflect.Type) ([]reflect.Value, error) {
	if b.Setup == nil {
		return parseArguments("the function", words, types)
	}
	params, err := parseArguments("setup", words, parameterTypes(b.Setup))
	if err != nil {
		return nil, err
	}
	state, err := invoke(b.Setup, params)
	if err == nil && !assignable(state, types) {
		err = fmt.Errorf("setup must return what the function takes, %v, but is %T", types, b.Setup)
	}
	return state, err
}

func (b *Benchmark) reset() error {
	if b.Reset == nil {
		return nil
	}
	_, err := invoke(b.Reset, b.args)
	return err
}

func (b *Benchmark) call() (fields, error) {
	elapsedNs, err := timeCall(b)
	if err != nil {
		return nil, err
	}
	answer := fields{"elapsed_ns": elapsedNs}
	if len(b.Results) == 1 {
		if value := describe(reflect.ValueOf(b.Results[0]).Elem()); value != nil {
			answer["value"] = value
		}
	}
	return answer, nil
}

func (b *Benchmark) keepsState() bool { return b.Setup != nil && b.Reset == nil && len(b.Args) > 0 }

// invoke separates a function's trailing error from its other results.
func invoke(function any, args []reflect.Value) ([]reflect.Value, error) {
	results := reflect.ValueOf(function).Call(args)
	if last := len(results) - 1; last >= 0 && results[last].Type() == errorType {
		err, _ := results[last].Interface().(error)
		return results[:last], err
	}
	return results, nil
}

func parameterTypes(function any) []reflect.Type {
	signature := reflect.TypeOf(function)
	types := make([]reflect.Type, signature.NumIn())
	for i := range types {
		types[i] = signature.In(i)
	}
	return types
}

func assignable(values []reflect.Value, types []reflect.Type) bool {
	if len(values) != len(types) {
		return false
	}
	for i, value := range values {
		if !value.Type().AssignableTo(types[i]) {
			return false
		}
	}
	return true
}
