// Package bibtex reads BibTeX and biblatex entries out of any text, with their
// positions. A broken entry yields the fields before the break, and does not
// hide the entries after it.
package bibtex

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// Entry is one @type{key, ...}. Positions are byte offsets in the text.
type Entry struct {
	Type, Key  string // Type is lower-case
	Fields     []Field
	Start, End int
	Preamble   string // the content of a @preamble
	Fault      string // why the entry could not be read to its end; "" if it could
}

// Field holds a value with strings expanded and parts joined, still in TeX.
type Field struct {
	Name       string // lower-case
	Value      string
	Start, End int // of the value as written, delimiters included
	NameStart  int
	// Unexpanded is the value as BibTeX is to be given it, if it uses a string that the text does not define, such as jan.
	Unexpanded string
}

// Field returns the first of the named fields that has a value.
func (e Entry) Field(names ...string) Field {
	for _, name := range names {
		for _, f := range e.Fields {
			if f.Name == name && strings.TrimSpace(f.Value) != "" {
				return f
			}
		}
	}
	return Field{}
}

// IsReference reports whether the entry is a work, and not a @string, @preamble or @comment.
func (e Entry) IsReference() bool {
	return e.Type != "string" && e.Type != "preamble" && e.Type != "comment"
}

// maxValueBytes stops strings that are defined in terms of each other from doubling without end.
const maxValueBytes = 1 << 20

var (
	entryStart = lazyregexp.New(`^@[ \t]*([A-Za-z]+)[ \t]*[{(]`)
	// An entry that starts a line ends the one before it, even one with a brace left open.
	nextEntry  = lazyregexp.New(`^[ \t]*@[ \t]*[A-Za-z]+[ \t]*[{(]`)
	stringName = lazyregexp.New(`^[A-Za-z][\w:.+-]*$`)
	keyed      = lazyregexp.New(`^\s*(?:[^\n,={}()]*,|[^\s,={}]*\s*[,\n])[\s,]*(?:%.*\s*)*[\w:.+-]+\s*=|^\s*[\w-]+\s*=`)
)

// Parse returns the entries in text. Those on a line commented out with % are left out.
func Parse(text string) []Entry {
	var entries []Entry
	p := parser{text: text, macros: map[string]string{}, budget: 4*len(text) + maxValueBytes}
	for {
		skip := strings.IndexAny(text[p.at:], "@%")
		if skip < 0 {
			return entries
		}
		p.at += skip
		if text[p.at] == '%' {
			if p.at == 0 || strings.ContainsRune("\n \t}", rune(text[p.at-1])) {
				p.skipLine()
			} else {
				p.at++
			}
			continue
		}
		head := entryStart.FindStringSubmatch(p.ahead(64))
		if head == nil {
			p.at++
			continue
		}
		entry := Entry{Type: strings.ToLower(head[1]), Start: p.at}
		p.at += len(head[0])
		if entry.IsReference() && (!strings.Contains(p.ahead(400), "=") || !keyed.MatchString(p.ahead(400))) {
			continue // a decorator in code, say
		}
		p.readBody(&entry, text[p.at-1] == '(')
		entry.End = p.at
		entries = append(entries, entry)
	}
}

type parser struct {
	text   string
	at     int
	macros map[string]string
	budget int // bytes that strings may still expand to
	// searched is how far the end of a @comment has been looked for in vain.
	searched int
}

func (p *parser) ahead(n int) string { return p.text[p.at:min(p.at+n, len(p.text))] }

func (p *parser) skipLine() {
	if end := strings.IndexByte(p.text[p.at:], '\n'); end >= 0 {
		p.at += end
	} else {
		p.at = len(p.text)
	}
}

// peek skips space and comments, and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for p.at < len(p.text) {
		switch c := p.text[p.at]; c {
		case ' ', '\t', '\n':
			p.at++
		case '%':
			p.skipLine()
		default:
			return c
		}
	}
	return 0
}

func (p *parser) word(stops string) string {
	p.peek()
	start := p.at
	for p.at < len(p.text) && !strings.ContainsRune(stops, rune(p.text[p.at])) {
		p.at++
	}
	return p.text[start:p.at]
}

func (p *parser) readBody(e *Entry, parenthesised bool) {
	closer := byte('}')
	if parenthesised {
		closer = ')'
	}
	if e.Type == "comment" || e.Type == "preamble" {
		if content, closed := p.until(closer, e.Type == "comment"); closed && e.Type == "preamble" {
			e.Preamble = strings.TrimSpace(content)
		}
		return
	}
	if start := p.at; e.Type != "string" {
		e.Key = strings.TrimSpace(p.word("\n,={}%"))
		if p.peek() == '=' {
			e.Key, p.at = "", start
		}
	}
	for {
		switch p.peek() {
		case ',':
			p.at++
			continue
		case closer:
			p.at++
			return
		case 0, '@':
			e.Fault = "it is never closed"
			return
		}
		nameStart := p.at
		name := strings.ToLower(p.word(" \t\n,={}\"#@" + string(closer)))
		if p.peek() != '=' || name == "" {
			e.Fault = "a field has no = after its name"
			p.until(closer, false)
			return
		}
		p.at++
		field, whole := p.value(closer)
		field.Name, field.NameStart = name, nameStart
		if !whole {
			e.Fault = "the value of " + name + " is never closed"
			return
		}
		e.Fields = append(e.Fields, field)
		if e.Type == "string" {
			p.macros[name] = field.Value
		}
	}
}

func (p *parser) value(closer byte) (f Field, whole bool) {
	p.peek()
	f.Start = p.at
	var value strings.Builder
	var parts []string
	usesUndefined := false
	for whole = true; whole; p.at++ {
		part, isUndefined := "", false
		switch p.peek() {
		case '{':
			p.at++
			part, whole = p.until('}', false)
		case '"':
			p.at++
			part, whole = p.until('"', false)
		default:
			word := p.word("\n,#%" + string(closer))
			part = strings.TrimRight(word, " \t")
			p.at -= len(word) - len(part)
			if expanded, ok := p.macros[strings.ToLower(part)]; ok && len(expanded) <= min(p.budget, maxValueBytes-value.Len()) {
				part, p.budget = expanded, p.budget-len(expanded)
			} else {
				isUndefined = stringName.MatchString(part)
			}
		}
		value.WriteString(part)
		if !isUndefined {
			part = "{" + part + "}"
		}
		parts, usesUndefined = append(parts, part), usesUndefined || isUndefined
		f.End = p.at
		if !whole || p.peek() != '#' {
			break
		}
	}
	f.Value = value.String()
	if usesUndefined {
		f.Unexpanded = strings.Join(parts, " # ")
	}
	return f, whole
}

// until reads through closer at the outer level of braces. It gives up at the
// next entry, unless that may be nested and closer does come.
func (p *parser) until(closer byte, nested bool) (content string, closed bool) {
	start, firstEntry := p.at, -1
	nested = nested && start >= p.searched
	for depth := 0; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '\\' && p.at+1 < len(p.text) && strings.ContainsRune(`{}"\`, rune(p.text[p.at+1])):
			p.at++
		case c == closer && depth == 0:
			p.at++
			return p.text[start : p.at-1], true
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == '\n' && firstEntry < 0 && strings.Contains(p.ahead(12), "@") && nextEntry.MatchString(p.ahead(64)[1:]):
			firstEntry = p.at
		}
		if firstEntry >= 0 && (!nested || p.at-firstEntry > maxCommentBytes) {
			break
		}
	}
	if firstEntry >= 0 {
		p.searched, p.at = max(p.searched, p.at), firstEntry
	}
	return p.text[start:p.at], false
}

// maxCommentBytes is how far the end of a @comment that holds entries is looked for.
const maxCommentBytes = 16 << 10
