package bibtex

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/papersift/papersift/internal/text/words"
)

// Edit replaces a range of the text that was parsed.
type Edit = udiff.Edit

// Editor changes an entry's type and fields in its own layout, and no other byte.
// Values are TeX, without their delimiters. A later change to a field replaces an earlier one.
type Editor struct {
	text    string
	entry   *Entry
	newType string
	values  map[int][]Edit // by the index of a field, as are the next two
	names   map[int]string
	removed map[int]bool
	added   []Field
}

// NewEditor returns an Editor for an entry with no Fault, given the text that it was parsed from.
func NewEditor(text string, entry *Entry) *Editor {
	return &Editor{text: text, entry: entry, values: map[int][]Edit{}, names: map[int]string{}, removed: map[int]bool{}}
}

// index is of the first field with a name, an empty one only if there is no other; or -1.
func (e *Editor) index(name string) int {
	filled := e.entry.Field(name)
	return slices.IndexFunc(e.entry.Fields, func(f Field) bool {
		return f.Name == strings.ToLower(name) && (filled.Name == "" || f == filled)
	})
}

// Has reports whether the entry was written with one of some fields, even an empty one.
func (e *Editor) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return e.index(name) >= 0 })
}

// Written is a field's value as the text has it, with its delimiters.
func (e *Editor) Written(f Field) string { return e.text[f.Start:f.End] }

// SetType changes the entry's type, in the case in which the old one was written.
func (e *Editor) SetType(name string) { e.newType = name }

// Set sets a field's value, and adds the field if the entry lacks it.
func (e *Editor) Set(name, value string) {
	i := e.index(name)
	if i < 0 {
		e.added = append(e.added, Field{Name: name, Value: value})
		return
	}
	f := e.entry.Fields[i]
	delete(e.removed, i)
	delete(e.values, i)
	if f.Value != value {
		e.values[i] = []Edit{{Start: f.Start, End: f.End, New: e.delimited(value)}}
	}
}

// SetInPlaceOf is Set, but a field that is lacking takes the place of the first of some others.
func (e *Editor) SetInPlaceOf(name, value string, others ...string) {
	at := slices.IndexFunc(others, func(other string) bool { return e.Has(other) })
	if e.Has(name) || at < 0 {
		e.Set(name, value)
		return
	}
	e.Set(others[at], value)
	e.names[e.index(others[at])] = name
}

// Remove takes out the fields for which stale is true.
func (e *Editor) Remove(stale func(Field) bool) {
	for i, f := range e.entry.Fields {
		if stale(f) {
			e.removed[i] = true
		}
	}
}

// Replace changes what a pattern matches in some fields. A value that
// has it from a @string is written out, since other entries may rightly use that.
func (e *Editor) Replace(pattern *regexp.Regexp, with string, in ...string) {
	for i, f := range e.entry.Fields {
		if !slices.Contains(in, f.Name) {
			continue
		}
		written := e.Written(f)
		var edits []Edit
		for _, at := range pattern.FindAllStringIndex(written, -1) {
			edits = append(edits, Edit{Start: f.Start + at[0], End: f.Start + at[1], New: with})
		}
		if !slices.Equal(pattern.FindAllString(written, -1), pattern.FindAllString(f.Value, -1)) {
			edits = []Edit{{Start: f.Start, End: f.End, New: e.delimited(pattern.ReplaceAllLiteralString(f.Value, with))}}
		}
		if len(edits) > 0 {
			e.values[i] = edits
		}
	}
}

// Edits returns the changes in the order of the text. They do not overlap.
func (e *Editor) Edits() []Edit {
	var edits []Edit
	if e.newType != "" && e.newType != e.entry.Type {
		edits = append(edits, e.typeEdit())
	}
	var kept []Field
	for i := 0; i < len(e.entry.Fields); i++ {
		f := e.entry.Fields[i]
		if e.removed[i] {
			for e.removed[i+1] && e.sharesLineWithNext(i) {
				i++
			}
			edits = append(edits, e.removal(f, e.entry.Fields[i]))
			continue
		}
		kept = append(kept, f)
		if name := e.names[i]; name != "" {
			start, head := e.headLike(f, name)
			edits = append(edits, Edit{Start: start, End: f.Start, New: head})
		}
		edits = append(edits, e.values[i]...)
	}
	if len(e.added) > 0 && len(kept) > 0 {
		edits = append(edits, e.addition(kept))
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return edits
}

func (e *Editor) typeEdit() Edit {
	start := e.entry.Start + strings.Index(strings.ToLower(e.text[e.entry.Start:e.entry.End]), e.entry.Type)
	end := start + len(e.entry.Type)
	name := e.newType
	switch old := e.text[start:end]; {
	case old == strings.ToUpper(old):
		name = strings.ToUpper(name)
	case old != e.entry.Type:
		name = words.Capitalised(name)
	}
	return Edit{Start: start, End: end, New: name}
}

func (e *Editor) sharesLineWithNext(i int) bool {
	return !strings.Contains(e.text[e.entry.Fields[i].End:e.entry.Fields[i+1].NameStart], "\n")
}

// removal takes a run of fields with their commas, and their line if that leaves it empty.
func (e *Editor) removal(first, last Field) Edit {
	rest := e.text[last.End:e.entry.End]
	if after, hasComma := strings.CutPrefix(strings.TrimLeft(rest, " \t\n"), ","); hasComma {
		rest = after
	}
	rest = strings.TrimLeft(rest, " \t")
	start, end := first.NameStart, e.entry.End-len(rest)
	if indent, startsLine := e.indentOf(first); startsLine && strings.HasPrefix(rest, "\n") {
		start, end = start-len(indent), end+1
	}
	return Edit{Start: start, End: end}
}

// addition puts the new fields after the year and the venue, or last. A comment stays beside its field.
func (e *Editor) addition(kept []Field) Edit {
	last := kept[len(kept)-1]
	next := 0
	for i, f := range kept {
		if slices.Contains([]string{"year", "date", "journal", "journaltitle", "booktitle"}, f.Name) {
			next = i + 1
		}
	}
	isCommented := strings.HasPrefix(strings.TrimLeft(e.text[last.End:e.entry.End], " \t,"), "%")
	goesLast := next == 0 || next == len(kept)
	beside := last
	if !goesLast {
		beside = kept[next]
	}
	separator := e.separatorAt(beside)
	var start int
	var fields []string
	for _, f := range e.added {
		var head string
		start, head = e.headLike(beside, f.Name)
		fields = append(fields, head+e.delimited(f.Value))
	}
	if goesLast && !isCommented {
		return Edit{Start: last.End, End: last.End, New: separator + strings.Join(fields, separator)}
	}
	return Edit{Start: start, End: start, New: strings.Join(fields, separator) + separator}
}
