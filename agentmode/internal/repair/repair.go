// Package repair corrects the shape of a tool call's arguments, going by the
// tool's JSON Schema, and then validates them. It never invents a value and
// never drops one: what it cannot place is left for validation to name.
package repair

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/plainjson"
)

// Schema is the part of JSON Schema that repair understands.
type Schema struct {
	Type        any                `json:"type,omitempty"` // a name, or in another's schema perhaps a list
	Description string             `json:"description,omitempty"`
	Enum        []any              `json:"enum,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Additional  any                `json:"additionalProperties,omitempty"`

	Aliases []string `json:"-"` // other names for this property
	Long    bool     `json:"-"` // a string that may be a whole document
}

func (s *Schema) is(name string) bool { return s != nil && s.Type == any(name) }

// takesAnyKey reports whether s describes further keys, which are then data and not misspellings.
func (s *Schema) takesAnyKey() bool {
	_, described := s.Additional.(map[string]any)
	return described
}

// Arguments returns raw with its shape corrected, or raw itself if nothing needed correcting.
func Arguments(raw []byte, schema *Schema) ([]byte, error) {
	if err := CheckSize(raw); err != nil {
		return nil, err
	}
	if trimmed := bytes.TrimSpace(raw); len(trimmed) == 0 || string(trimmed) == "null" {
		return []byte("{}"), nil
	}
	value, err := decode(raw)
	if err != nil {
		return nil, fmt.Errorf("the arguments are not JSON (%w)", err)
	}
	fixed := fix(value, schema, 0)
	if reflect.DeepEqual(value, fixed) {
		return raw, nil
	}
	return plainjson.Compact(fixed), nil
}

// decode keeps numbers as written, so that an id such as 2401.12340 keeps its last digit.
func decode(raw []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	if err == nil && decoder.Decode(new(any)) != io.EOF {
		err = errors.New("text follows the value")
	}
	return value, err
}

func fix(value any, s *Schema, depth int) any {
	if s == nil || depth > maxNesting {
		return value
	}
	text, isText := value.(string)
	trimmed := strings.TrimSpace(text)
	wantsStructure := s.is("object") || s.is("array")
	looksEncoded := isText && strings.IndexAny(trimmed, `{["`) == 0
	if wantsStructure && looksEncoded && CheckSize([]byte(trimmed)) == nil {
		// A quoted item of a list is that item, not JSON.
		if inner, err := decode([]byte(trimmed)); err == nil && (trimmed[0] != '"' || s.is("object")) {
			return fix(inner, s, depth+1)
		}
	}
	list, isList := value.([]any)
	switch object, isObject := value.(map[string]any); {
	case s.is("array"):
		if !isList {
			list = []any{value}
		}
		fixed := []any{}
		for _, item := range list {
			if item != nil || !rejectsNull(s.Items) {
				fixed = append(fixed, fix(item, s.Items, depth+1))
			}
		}
		return fixed
	case isList && len(list) == 1 && rejectsNull(s):
		return fix(list[0], s, depth+1)
	case s.is("object") && isObject:
		return fixObject(object, s, depth)
	}
	return fixScalar(value, s)
}

func rejectsNull(s *Schema) bool {
	if s == nil {
		return false
	}
	name, single := s.Type.(string)
	return single && name != "null"
}

func fixScalar(value any, s *Schema) any {
	text, isText := value.(string)
	number, isNumber := value.(json.Number)
	if isNumber {
		text = number.String()
	}
	text = strings.TrimSpace(text)
	switch {
	case s.is("string") && isNumber:
		return text
	case s.is("string") && isText:
		for _, option := range s.Enum {
			if name, ok := option.(string); ok && squash(name) == squash(text) && !slices.Contains(s.Enum, value) {
				return name
			}
		}
	case s.is("boolean") && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")):
		return strings.EqualFold(text, "true")
	case s.is("integer"):
		if whole, fraction, _ := strings.Cut(text, "."); strings.Trim(fraction, "0") == "" {
			if n, err := strconv.ParseInt(whole, 10, 64); err == nil {
				return json.Number(strconv.FormatInt(n, 10))
			}
		}
	case s.is("number") && isText:
		if n, err := decode([]byte(text)); err == nil && reflect.TypeOf(n) == reflect.TypeFor[json.Number]() {
			return n
		}
	}
	return value
}

// squash makes maxResults, max-results and max_results equal.
func squash(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "", " ", "").Replace(name))
}

var wrappers = []string{"arguments", "args", "parameters", "input"}

func fixObject(object map[string]any, s *Schema, depth int) any {
	given := object // a wrapper that an inner level left in place is not tried again
	for _, wrapper := range wrappers {
		if s.Properties[wrapper] != nil || len(s.Properties) == 0 || s.takesAnyKey() || given[wrapper] == nil {
			continue
		}
		inner, isObject := fix(given[wrapper], s, depth+1).(map[string]any)
		merged := maps.Clone(object)
		delete(merged, wrapper)
		clash := false
		for key, value := range inner {
			clash = clash || merged[key] != nil && !reflect.DeepEqual(merged[key], value)
			merged[key] = value
		}
		if isObject && !clash {
			object = merged
		}
	}
	fixed := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name := s.propertyFor(key)
		property := s.Properties[name]
		if object[key] == nil && (rejectsNull(property) || property == nil && s.Additional == any(false)) {
			continue
		}
		value := fix(object[key], property, depth+1)
		// Two names for one property, with two values: neither may silently win.
		if other := cmp.Or(fixed[name], object[name]); name != key && other != nil && !reflect.DeepEqual(fix(other, property, depth+1), value) {
			name, value = key, object[key]
		}
		fixed[name] = value
	}
	return fixed
}

// propertyFor returns the property that key names, or key itself if none.
func (s *Schema) propertyFor(key string) string {
	if _, exact := s.Properties[key]; exact || s.takesAnyKey() {
		return key
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		same := func(other string) bool { return squash(other) == squash(key) }
		if property := s.Properties[name]; same(name) || property != nil && slices.ContainsFunc(property.Aliases, same) {
			return name
		}
	}
	return key
}
