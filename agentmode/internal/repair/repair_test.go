package repair

import (
	"encoding/json"
	"strings"
	"testing"
)

func parse(t *testing.T, text string) (s *Schema) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &s); err != nil {
		t.Fatal(err)
	}
	return s
}

func ownSchema(t *testing.T) *Schema {
	s := parse(t, `{"type": "object", "additionalProperties": false, "required": ["query"], "properties": {
		"query": {"type": "string"}, "limit": {"type": "integer"}, "ml_only": {"type": "boolean"},
		"ids": {"type": "array", "items": {"type": "string"}}, "verdict": {"type": "string", "enum": ["mixed", "no_evidence"]},
		"evidence": {"type": "array", "items": {"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}}}}}`)
	s.Properties["query"].Aliases, s.Properties["limit"].Aliases = []string{"q", "text"}, []string{"max_results"}
	return s
}

func expectMended(t *testing.T, s *Schema, given, want string) {
	t.Helper()
	if got, err := Arguments([]byte(given), s); err != nil || string(got) != want {
		t.Errorf("%s: got %s, %v; want %s", given, got, err, want)
	}
}

func TestShapeIsMended(t *testing.T) {
	for _, c := range [][2]string{
		{``, `{}`}, {`null`, `{}`},
		{`{ "query": "as it was",  "limit": 5 }`, `{ "query": "as it was",  "limit": 5 }`},
		{`{"arguments": {"args": {"parameters": {"input": {"query": "a"}}}}}`, `{"query":"a"}`},
		{`{"arguments": "{\"q\": \"a <b>\"}", "limit": 2}`, `{"limit":2,"query":"a <b>"}`},
		{`"\"{\\\"query\\\": \\\"a\\\"}\""`, `{"query":"a"}`},
		{`[{"query": ["a"]}]`, `{"query":"a"}`},
		{`{"maxResults": " 5 ", "mlOnly": "True"}`, `{"limit":5,"ml_only":true}`},
		{`{"limit": 5.0, "max_results": "5"}`, `{"limit":5}`},
		{`{"ids": 2401.12340}`, `{"ids":["2401.12340"]}`},
		{`{"ids": "[\"a\", null, \"b\"]"}`, `{"ids":["a","b"]}`},
		{`{"ids": "[CLS] token"}`, `{"ids":["[CLS] token"]}`},
		{`{"ids": "\"a phrase\""}`, `{"ids":["\"a phrase\""]}`},
		{`{"query": "{\"a\": 1}", "limit": null, "year": null}`, `{"query":"{\"a\": 1}"}`},
		{`{"query": null, "q": "a"}`, `{"query":"a"}`},
		{`{"verdict": "No Evidence", "evidence": {"ID": "a"}}`, `{"evidence":[{"id":"a"}],"verdict":"no_evidence"}`},
	} {
		expectMended(t, ownSchema(t), c[0], c[1])
		expectMended(t, ownSchema(t), c[1], c[1])
	}
}

func TestNothingIsInventedOrDropped(t *testing.T) {
	s := ownSchema(t)
	nested := func(levels int) string {
		return strings.Repeat(`{"arguments":{"input":`, levels/2) + `{"query":"a"}` + strings.Repeat("}}", levels/2)
	}
	expectMended(t, s, nested(maxNesting-2), `{"query":"a"}`)
	for given, want := range map[string]string{
		`{"limit": 5}`:                            "query is missing",
		`{"args": {"query": "a", "year": 2024}}`:  `no field "year"; the fields are evidence, ids,`,
		`{"query": "a", "q": "b"}`:                "q and query are one field",
		`{"q": "a", "text": "b"}`:                 "text and query are one field",
		`{"query": "a", "input": {"query": "b"}}`: `no field "input"`,
		`{"query": "a", "input": "b"}`:            `no field "input"`,
		`{"query": ["a", "b"]}`:                   "query must be a string",
		`{"query": "a", "limit": 2.5}`:            "limit must be a whole number",
		`{"query": "a", "limit": "five"}`:         "limit must be a whole number",
		`{"query": "a", "ml_only": "maybe"}`:      "ml_only must be true or false",
		`{"query": "a", "verdict": "mix"}`:        "use one of mixed no_evidence",
		`{"query": "a", "evidence": [{}]}`:        "evidence[0].id is missing",
		`"calibration"`:                           "the arguments must be an object",
		`{"query": "a"`:                           "not JSON",
		`{"query": "a"} {"query": "b"}`:           "text follows",
		nested(maxNesting + 4):                    "limit of 64 levels",
		nested(20_000):                            "limit of 64 levels",
		strings.Repeat(" ", MaxBytes+1):           "over the limit",
	} {
		mended, err := Arguments([]byte(given), s)
		if err == nil {
			err = Validate(mended, s)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", given, err, want)
		}
	}
}

func TestForeignSchemas(t *testing.T) {
	s := parse(t, `{"type": "object", "properties": {"input": {"type": "object"}, "ratio": {"type": "number"}, "path": {"type": "string"},
		"parent": {"type": ["string", "null"]}, "any": {}, "either": {"anyOf": [{"type": "string"}, {"type": "integer"}]},
		"env": {"type": "object", "properties": {"path": {"type": "string"}}, "additionalProperties": {"type": "string"}}}}`)
	for _, sound := range []string{
		`{"input": {"path": "a"}}`, `{"parent": null, "any": ["5"], "either": "5", "extra": null}`,
		`{"ratio": 1.10}`, `{"env": {"PATH": "/bin", "args": "{}"}}`,
	} {
		expectMended(t, s, sound, sound)
	}
	expectMended(t, s, `{"arguments": {"ratio": "0.50", "extra": 12345678901234567890}}`, `{"extra":12345678901234567890,"ratio":0.50}`)
	expectMended(t, nil, `{"arguments": {"a": "1"}}`, `{"arguments": {"a": "1"}}`)
}
