// Package plainjson writes JSON that people and models read, and so leaves <, > and & as they are.
package plainjson

import (
	"bytes"
	"encoding/json"
)

// Compact encodes plain data, which cannot fail, on one line.
func Compact(value any) []byte { return bytes.TrimSpace(encode(value, "")) }

// Indented is Compact with a line for each field, and a final line feed.
func Indented(value any) []byte { return encode(value, "  ") }

func encode(value any, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only a channel, a function or a NaN gets here
	}
	return out.Bytes()
}
