package repair

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

// Validate reports the first way in which arguments break a schema of our own, naming the field.
func Validate(raw []byte, schema *Schema) error {
	value, err := decode(raw)
	if err != nil {
		return err
	}
	return validate(value, schema, "")
}

func validate(value any, s *Schema, path string) error {
	valid := false
	switch v := value.(type) {
	case string:
		if !s.Long && utf8.RuneCountInString(v) > maxTextChars {
			return fmt.Errorf("%s is over the limit of %s characters: shorten it", cmp.Or(path, "the argument"), words.Number(maxTextChars))
		}
		valid = s.is("string")
		if valid && s.Enum != nil && !slices.Contains(s.Enum, value) {
			return fmt.Errorf("%s cannot be %q: use one of %s", path, words.Shorten(v, 40), strings.Trim(fmt.Sprint(s.Enum), "[]"))
		}
	case bool:
		valid = s.is("boolean")
	case json.Number:
		_, err := v.Int64()
		valid = s.is("integer") && err == nil
	case []any:
		valid = s.is("array")
		for i := 0; valid && i < len(v); i++ {
			if err := validate(v[i], s.Items, fmt.Sprintf("%s[%d]", path, i)); err != nil {
				return err
			}
		}
	case map[string]any:
		if s.is("object") {
			return validateObject(v, s, strings.TrimPrefix(path+".", "."))
		}
	}
	if valid {
		return nil
	}
	kind := map[any]string{
		"string":  "a string",
		"boolean": "true or false",
		"integer": "a whole number",
		"array":   "a list",
		"object":  "an object",
	}[s.Type]
	given, _ := json.Marshal(value)
	return fmt.Errorf("%s must be %s, not %s", cmp.Or(path, "the arguments"), kind, words.Shorten(string(given), 60))
}

func validateObject(object map[string]any, s *Schema, prefix string) error {
	names := slices.Sorted(maps.Keys(s.Properties))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if name := s.propertyFor(key); name != key {
			return fmt.Errorf("%s%s and %s%s are one field, with two values: give only %[4]s", prefix, key, prefix, name)
		}
		if s.Properties[key] == nil {
			return fmt.Errorf("there is no field %q; the fields are %s", prefix+words.Shorten(key, 40), strings.Join(names, ", "))
		}
		if err := validate(object[key], s.Properties[key], prefix+key); err != nil {
			return err
		}
	}
	for _, name := range s.Required {
		if object[name] == nil {
			return fmt.Errorf("%s%s is missing", prefix, name)
		}
	}
	return nil
}

// Limits on arguments.
const (
	MaxBytes     = 8 << 20
	maxNesting   = 64
	maxValues    = 10_000 // names, values and brackets
	maxTextChars = 20_000 // of a string whose schema is not Long
)

// CheckSize refuses JSON that is too large, deep or many-parted to work on. It does not check the syntax.
func CheckSize(raw []byte) error {
	if len(raw) > MaxBytes {
		return fmt.Errorf("the arguments are over the limit of %d MiB: send less at once", MaxBytes>>20)
	}
	tokens := json.NewDecoder(bytes.NewReader(raw))
	tokens.UseNumber()
	for count, depth := 1, 0; ; count++ {
		token, err := tokens.Token()
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		switch {
		case err != nil:
			return nil
		case depth > maxNesting:
			return fmt.Errorf("the arguments nest over the limit of %d levels: send one flat object", maxNesting)
		case count > maxValues:
			return fmt.Errorf("the arguments are over the limit of %s values: send less at once", words.Number(maxValues))
		}
	}
}
