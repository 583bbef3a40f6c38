package bibtex

import (
	"slices"
	"strings"
	"testing"
)

// outline writes each reference as key:title, with a ! if it is broken.
func outline(text string) string {
	var parts []string
	for _, e := range Parse(text) {
		if e.IsReference() {
			parts = append(parts, e.Key+":"+e.Field("title").Value+map[bool]string{true: "!"}[e.Fault != ""])
		}
	}
	return strings.Join(parts, " ")
}

func TestParse(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"braces", `@article{a, title = {A {B} c}}`, "a:A {B} c"},
		{"quotes", `@Article {a, TITLE = "A {"}b\"c",}`, `a:A {"}b\"c`},
		{"parentheses", `@book(a, year = 2020, title = {A (b)})`, "a:A (b)"},
		{"escaped brace", `@misc{a, title = {A \} b}}`, `a:A \} b`},
		{"strings", `@STRING{K = "Kettle"} @string{ks = k # {s}} @misc{a, title = "On " # Ks # 2}`, "a:On Kettles2"},
		{"no key", `@misc{title = {A}}`, ":A"},
		{"odd key", "@misc{DBLP:journals/corr/abs-1 ,\n title = {A}}", "DBLP:journals/corr/abs-1:A"},
		{"key with a space", "@misc{Oskvold 2024,\n title = {A}}", "Oskvold 2024:A"},
		{"missing comma", "@misc{a,\n year = {2020}\n title = {A}}", "a:A"},
		{"percent comments", "% @misc{x, title = {X}}\n@misc{a,\n % title = {Y},\n title = {5% A}, % so\n}", "a:5% A"},
		{"comment entry", "@comment{\n@misc{x, title = {X}}\n}\n@preamble{\"x\"}\n@misc{a, title = {A}}", "a:A"},
		{"unclosed comment", "@comment{oops\n@misc{a, title = {A}}", "a:A"},
		{"unclosed value", "@misc{x, title = {X}, note = {{open},\n}\n@misc{a, title = {A}}", "x:X! a:A"},
		{"unclosed quote", "@misc{x, title = \"X,\n}\n@misc{a, title = {A}}", "x:! a:A"},
		{"no equals sign", "@misc{x, title = {X}, year 2020}\n@misc{a, title = {A}}", "x:X! a:A"},
		{"cut off", "@misc{a, title = {A}, year =", "a:A!"},
		{"code and mail", "@cache(3)\ndef f(): mail me@example{org}", ""},
	} {
		if got := outline(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAFieldKnowsWhereItWasWritten(t *testing.T) {
	text := "x @misc{a, title = \"A\" # {b} ,\n year = 2020 \n} y"
	e := Parse(text)[0]
	title, year := e.Field("title"), e.Field("date", "year")
	got := []string{text[:e.Start], text[title.Start:title.End], text[year.Start:year.End], text[e.End:]}
	if want := []string{"x ", `"A" # {b}`, "2020", " y"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStringsCannotDoubleWithoutEnd(t *testing.T) {
	text := "@string{a = {xx}}" + strings.Repeat("@string{a = a # a}", 80) + "@misc{k, title = a}"
	if size := len(outline(text)); size > 2*maxValueBytes {
		t.Errorf("the title has %d bytes", size)
	}
}

func TestSplitNames(t *testing.T) {
	got := SplitNames("Sand, Andy AND\n {Pots and Pans} and others")
	if want := []string{"Sand, Andy", "{Pots and Pans}", "others"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
