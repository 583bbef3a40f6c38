package bibtex

import (
	"slices"
	"strings"
)

// indentOf returns what is before a field on its line within the entry, and whether that is only space.
func (e *Editor) indentOf(f Field) (indent string, startsLine bool) {
	before := e.text[e.entry.Start:f.NameStart]
	indent = before[strings.LastIndexByte(before, '\n')+1:]
	return indent, strings.Trim(indent, " \t") == ""
}

// separatorAt is what stands between two fields that are laid out as f is.
func (e *Editor) separatorAt(f Field) string {
	indent, startsLine := e.indentOf(f)
	switch {
	case startsLine:
		return ",\n"
	case strings.TrimSpace(indent) == ",":
		return "\n" + indent
	}
	return ", "
}

// head is all that is written before a field's value, from the start of its line if it has one to itself.
type head struct{ indent, name, before, after string } // the last two are the space around =

func (e *Editor) headOf(f Field) head {
	var h head
	if indent, startsLine := e.indentOf(f); startsLine {
		h.indent = indent
	}
	left, right, _ := strings.Cut(e.text[f.NameStart:f.Start], "=")
	h.name = strings.TrimRight(left, " \t\n")
	h.before, h.after = left[len(h.name):], right
	if strings.Contains(h.before+h.after, "\n") {
		h.before, h.after = " ", " "
	}
	return h
}

// headLike writes another name as f's is written, and returns where f's own head starts.
func (e *Editor) headLike(f Field, name string) (start int, text string) {
	h := e.headOf(f)
	start = f.NameStart - len(h.indent)
	if h.name == strings.ToUpper(h.name) {
		name = strings.ToUpper(name)
	}
	repadded := func(space string, least int) string {
		return strings.Repeat(" ", max(len(space)+len(h.name)-len(name), least))
	}
	switch {
	case e.aligns(func(h head) string { return h.indent }):
		h.indent = repadded(h.indent, 0)
	case e.aligns(func(h head) string { return h.before }):
		h.before = repadded(h.before, 1)
	case e.aligns(func(h head) string { return h.after }):
		h.after = repadded(h.after, 1)
	}
	return start, h.indent + name + h.before + "=" + h.after
}

// aligns reports whether some space makes up for the lengths of the names, so that values form a column.
func (e *Editor) aligns(space func(head) string) bool {
	first := e.headOf(e.entry.Fields[0])
	return slices.ContainsFunc(e.entry.Fields, func(f Field) bool {
		h := e.headOf(f)
		return len(h.name) != len(first.name) && len(space(h))+len(h.name) == len(space(first))+len(first.name)
	})
}

// delimited puts a value in braces, or in quotation marks if the entry uses only those.
func (e *Editor) delimited(value string) string {
	opensWith := func(delimiter byte) bool {
		return slices.ContainsFunc(e.entry.Fields, func(f Field) bool { return f.Start < f.End && e.text[f.Start] == delimiter })
	}
	if opensWith('"') && !opensWith('{') && !strings.Contains(value, `"`) {
		return `"` + value + `"`
	}
	return "{" + value + "}"
}
