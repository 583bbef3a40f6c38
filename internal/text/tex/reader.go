package tex

import (
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// maxDepth bounds recursion. A reader never backtracks, so each byte is copied
// once per level and the time is linear.
const maxDepth = 32

// source is what all the readers of one text share.
type source struct {
	text    string
	closers map[int]int
	purpose purpose
	isBody  bool // the text is a formula of a paper's body
	inRows  bool // and may take several lines
	quoted  bool // a `` is waiting for its ''
}

// reader converts text[pos:end].
type reader struct {
	*source
	pos, end int
	math     bool
	depth    int
	out      []byte // outside maths
	row      row    // within it
}

func (r *reader) all() string {
	for r.pos < r.end {
		r.step()
	}
	if r.math {
		return layOut(r.row.atoms)
	}
	return string(r.out)
}

// step converts one character, command or group.
func (r *reader) step() {
	switch c := r.text[r.pos]; {
	case (c == '$' || c == '\\') && !r.math && r.formula():
	case c == '\\':
		r.command()
	case c == '{':
		r.group()
	case c == '}' && r.purpose == forComparing:
		r.pos++
	case c == '^' || c == '_':
		r.script()
	case c == '~' && r.math:
		r.replace(1, " ")
	case c == '&' && r.math && r.isBody:
		r.pos++
		r.endCell()
	case c == ' ' && r.math && (r.peek(1) == '^' || r.peek(1) == '_'):
		r.pos++
	case r.math && isDigit(rune(c)):
		r.copy(len(number.FindString(r.rest())))
	case r.math || !r.prose():
		_, size := utf8.DecodeRuneInString(r.rest())
		r.copy(size)
	}
}

var number = lazyregexp.New(`^\d+(?:\.\d+)?`)

func (r *reader) rest() string { return r.text[r.pos:r.end] }
func (r *reader) copy(n int)   { r.replace(n, r.rest()[:n]) }

func (r *reader) write(s string) {
	if r.math {
		r.put(atomsOf(s)...)
	} else {
		r.out = append(r.out, s...)
	}
}

func (r *reader) put(atoms ...atom) {
	if !r.math {
		raised := len(atoms) == 1 && atoms[0].class == quotient && r.peek(0) == '^'
		r.write(inProse(r.last(), atoms, raised || r.factorFollows()))
		return
	}
	for _, a := range atoms {
		r.row.add(a)
	}
}

func (r *reader) replace(n int, with string) {
	r.pos += n
	r.write(with)
}

func (r *reader) skip(prefix string) bool {
	found := strings.HasPrefix(r.rest(), prefix)
	if found {
		r.pos += len(prefix)
	}
	return found
}

// peek is the character n bytes ahead, or 0 past the end.
func (r *reader) peek(n int) rune {
	if r.pos+n >= r.end {
		return 0
	}
	c, _ := utf8.DecodeRuneInString(r.rest()[n:])
	return c
}

// last is the character written last, or 0 at the start.
func (r *reader) last() rune {
	if last := len(r.row.atoms) - 1; last >= 0 {
		c, _ := utf8.DecodeLastRuneInString(r.row.atoms[last].String())
		return c
	}
	if len(r.out) == 0 {
		return 0
	}
	c, _ := utf8.DecodeLastRune(r.out)
	return c
}

// inner converts a part of the text one level down.
func (r *reader) inner(from, to int, math bool) string {
	if r.depth >= maxDepth {
		return r.asWritten(from, to)
	}
	child := reader{source: r.source, pos: from, end: to, math: math, depth: r.depth + 1}
	return child.all()
}

// innerMath is inner for a part whose structure matters.
func (r *reader) innerMath(from, to int) []atom {
	if r.depth >= maxDepth {
		return atomsOf(r.asWritten(from, to))
	}
	child := reader{source: r.source, pos: from, end: to, math: true, depth: r.depth + 1}
	for child.pos < child.end {
		child.step()
	}
	return withoutInfix(child.row.atoms)
}

func (r *reader) asWritten(from, to int) string {
	if r.purpose == forComparing {
		return dropBraces.Replace(r.text[from:to])
	}
	return r.text[from:to]
}

var dropBraces = strings.NewReplacer("{", "", "}", "")

// braced passes over the group that comes next, if one does, and returns the
// bounds of its body.
func (r *reader) braced() (from, to int, ok bool) {
	open := r.pos
	if r.peek(0) == ' ' {
		open++
	}
	to, ok = r.closers[open]
	if !ok || to >= r.end {
		return 0, 0, false
	}
	r.pos = to + 1
	return open + 1, to, true
}

// argument converts the next group or, failing that, the next token.
func (r *reader) argument() (string, bool) {
	if from, to, ok := r.braced(); ok {
		return r.inner(from, to, false), true
	}
	token, ok := r.token(false)
	return string(token.out), ok
}

// mathArgument is argument for maths.
func (r *reader) mathArgument() ([]atom, bool) {
	if from, to, ok := r.braced(); ok {
		return r.innerMath(from, to), true
	}
	token, ok := r.token(true)
	return token.row.atoms, ok
}

// token returns a reader that has converted the next character or command.
func (r *reader) token(math bool) (reader, bool) {
	child := reader{source: r.source, pos: r.pos, end: r.end, math: math, depth: r.depth + 1}
	child.skip(" ")
	switch next := child.peek(0); {
	case child.pos == child.end || child.depth > maxDepth || strings.ContainsRune("{}$", next):
		return child, false
	case isDigit(next):
		child.copy(1)
	default:
		child.step()
	}
	r.pos = child.pos
	return child, true
}

// option converts a short argument in square brackets, if one comes next.
func (r *reader) option() string {
	from, to := r.bracketed()
	return r.inner(from, to, r.math)
}

// bracketed is braced for an option. Its bounds are equal if there is none.
func (r *reader) bracketed() (from, to int) {
	const longest = 80
	if r.peek(0) != '[' {
		return 0, 0
	}
	length := strings.IndexByte(r.text[r.pos:min(r.end, r.pos+longest)], ']')
	if length < 0 {
		return 0, 0
	}
	r.pos += length + 1
	return r.pos - length, r.pos - 1
}

// commandAt returns the name of the command whose backslash begins s.
func commandAt(s string) string {
	end := 1
	for end < len(s) && isLetter(rune(s[end])) {
		end++
	}
	if end == 1 {
		_, size := utf8.DecodeRuneInString(s[1:])
		end += size
	}
	return s[1:end]
}

func isLetter(c rune) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isDigit(c rune) bool  { return '0' <= c && c <= '9' }
