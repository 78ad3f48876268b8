package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// tag is NBT in the JSON form that minecraft-data uses.
type tag struct {
	Type  string
	Value json.RawMessage
}

func (t tag) id() byte {
	types := []string{
		"end", "byte", "short", "int", "long", "float", "double",
		"byteArray", "string", "list", "compound", "intArray",
	}
	return byte(slices.Index(types, t.Type))
}

// plus is a compound with more fields. A compound among them adds to the one of its name.
func (t tag) plus(more map[string]tag) (tag, error) {
	var fields map[string]tag
	err := json.Unmarshal(t.Value, &fields)
	if err != nil {
		return t, err
	}
	for name, field := range more {
		if old := fields[name]; old.Type == "compound" {
			var inner map[string]tag
			if err = json.Unmarshal(field.Value, &inner); err == nil {
				field, err = old.plus(inner)
			}
			if err != nil {
				return t, fmt.Errorf("%s: %w", name, err)
			}
		}
		fields[name] = field
	}
	t.Value, err = json.Marshal(fields)
	return t, err
}

// with decodes t's value and passes it to write.
func with[T any](t tag, write func(T)) error {
	var value T
	if err := json.Unmarshal(t.Value, &value); err != nil {
		return err
	}
	write(value)
	return nil
}

// write writes the payload, with a compound's keys sorted so that the output is repeatable.
func (t tag) write(w *wire.Writer) error {
	switch t.Type {
	case "byte":
		return with(t, func(v int8) { w.Byte(byte(v)) })
	case "short":
		return with(t, w.Int16)
	case "int":
		return with(t, w.Int32)
	case "long":
		return with(t, func(halves [2]int32) { w.Int32(halves[0]); w.Int32(halves[1]) })
	case "float":
		return with(t, w.Float32)
	case "double":
		return with(t, w.Float64)
	case "string":
		return with(t, w.JavaString)
	case "intArray":
		return tag{"int", t.Value}.writeEach(w)
	case "list":
		var elements tag
		if err := json.Unmarshal(t.Value, &elements); err != nil {
			return err
		}
		w.Byte(elements.id())
		return elements.writeEach(w)
	case "compound":
		return t.writeCompound(w)
	}
	return fmt.Errorf("NBT type %q is not supported", t.Type)
}

// writeEach writes a count and the payloads of a tag whose value is an array of its type.
func (t tag) writeEach(w *wire.Writer) error {
	var values []json.RawMessage
	if err := json.Unmarshal(t.Value, &values); err != nil {
		return err
	}
	w.Int32(int32(len(values)))
	for _, value := range values {
		if err := (tag{t.Type, value}).write(w); err != nil {
			return err
		}
	}
	return nil
}

func (t tag) writeCompound(w *wire.Writer) error {
	var fields map[string]tag
	if err := json.Unmarshal(t.Value, &fields); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		w.Byte(fields[name].id())
		w.JavaString(name)
		if err := fields[name].write(w); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	w.Byte(0)
	return nil
}
