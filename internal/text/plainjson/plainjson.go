// Package plainjson writes JSON that people and models read, and so leaves <, > and & as they are.
package plainjson

import (
	"bytes"
	"encoding/json"
)

// Compact encodes plain data, which cannot fail, on one line.
func Compact(value any) []byte {
	var out bytes.Buffer
	newEncoder(&out).Append(value)
	return out.Bytes()
}

// Indented is Compact with a line for each field, and a final line feed.
func Indented(value any) []byte {
	var out bytes.Buffer
	NewEncoder(&out, "").Append(value)
	return append(out.Bytes(), '\n')
}

// Encoder writes many values with little garbage.
type Encoder struct {
	out  *bytes.Buffer
	json *json.Encoder
}

// NewEncoder indents, and starts each line but a value's first with margin.
func NewEncoder(out *bytes.Buffer, margin string) Encoder {
	e := newEncoder(out)
	e.json.SetIndent(margin, "  ")
	return e
}

func newEncoder(out *bytes.Buffer) Encoder {
	e := Encoder{out, json.NewEncoder(out)}
	e.json.SetEscapeHTML(false)
	return e
}

// Append writes plain data, with no line feed after it.
func (e Encoder) Append(value any) {
	if err := e.json.Encode(value); err != nil {
		panic(err) // only a channel, a function or a NaN gets here
	}
	e.out.Truncate(e.out.Len() - 1)
}
