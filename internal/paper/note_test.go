package paper

import (
	"strings"
	"testing"
)

func TestMergeNote(t *testing.T) {
	for _, c := range []struct {
		name, base, mine, current, want string
		both                            bool
	}{
		{"only I edited", "a", "b", "a", "b", false},
		{"only I deleted", "a", "", "a", "", false},
		{"only they edited", "a", "a", "b", "b", false},
		{"the same edit", "a", "b", "b", "b", false},
		{"both wrote the first note", "", "mine", "theirs", "mine\n\ntheirs", true},
		{"I corrected and they added", "a tpyo", "a typo", "a tpyo\n\nmore\nlines\n\nlast", "a typo\n\nmore\nlines\n\nlast", true},
		{"both rewrote", "a", "mine", "theirs", "mine\n\ntheirs", true},
		{"I deleted and they added", "a", "", "a\n\nb", "b", true},
		{"they deleted and I added", "a", "a\n\nb", "", "a\n\nb", false},
		{"both added one line", "a", "a\nb", "a\nb\nc", "a\nb\n\nc", true},
		{"they repeated a line", "Q1\nyes", "Q1!\nyes", "Q1\nyes\nQ2\nyes", "Q1!\nyes\n\nQ2\nyes", true},
	} {
		if got, both := MergeNote(c.base, c.mine, c.current); got != c.want || both != c.both {
			t.Errorf("%s: got %q, %v; want %q, %v", c.name, got, both, c.want, c.both)
		}
	}
}

func TestUndoNote(t *testing.T) {
	for _, c := range []struct {
		name, before, after, current, want string
		both                               bool
	}{
		{"nothing since", "a", "b", "b", "a", false},
		{"the edit left the note alone", "a", "a", "b", "b", false},
		{"replaced since", "a", "b", "c", "c\n\na", true},
		{"added to since", "", "b", "b\n\nc", "b\n\nc", true},
		{"deleted since", "a", "b", "", "a", false},
	} {
		if got, both := UndoNote(c.before, c.after, c.current); got != c.want || both != c.both {
			t.Errorf("%s: got %q, %v; want %q, %v", c.name, got, both, c.want, c.both)
		}
	}
}

func TestAddNote(t *testing.T) {
	for _, c := range []struct{ note, text, want string }{
		{"", " a\n", "a"},
		{"a", "b", "a\n\nb"},
		{"a", " ", "a"},
		{"a\n\nb\n\nc", "b", "a\n\nb\n\nc"},
		{"a\nb\n\nc", "a b c", "a\nb\n\nc"},
		{"a", "a\n\nb", "a\n\nb"},
		{"not good", "good", "not good\n\ngood"},
		{"good enough", "good", "good enough\n\ngood"},
		{"Q1\n\nyes", "Q2\n\nyes", "Q1\n\nyes\n\nQ2\n\nyes"},
	} {
		got := AddNote(c.note, c.text)
		if got != c.want || AddNote(got, c.text) != got {
			t.Errorf("AddNote(%q, %q) = %q, and again %q; want %q", c.note, c.text, got, AddNote(got, c.text), c.want)
		}
	}
}

func TestANoteOverTheLimitCanBeEditedButNotGrow(t *testing.T) {
	long := strings.Repeat("é", MaxNoteChars+10)
	if err := (NoteEdit{Base: long + "x", Text: long}).Check(); err != nil {
		t.Errorf("shortening: %v", err)
	}
	if (NoteEdit{Base: long, Text: long + "x"}).Check() == nil {
		t.Error("growing was allowed")
	}
}
