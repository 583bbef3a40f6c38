package tex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// expandMath is expand for the commands of maths, which old abstracts also use
// without dollar signs.
func (r *reader) expandMath(name string) ([]atom, bool) {
	switch name {
	case "sqrt":
		index := r.innerMath(r.bracketed())
		radicand, ok := r.mathArgument()
		return []atom{root(index, radicand)}, ok
	case "frac", "tfrac", "dfrac", "cfrac", "nicefrac", "sfrac":
		top, bottom, ok := r.pair()
		return []atom{fraction(top, bottom)}, ok
	case "binom", "tbinom", "dbinom":
		n, k, ok := r.pair()
		return []atom{binomial(n, k)}, ok
	case "R", "N", "Z", "Q", "C", "F": // undefined, but everyone's macros agree
		return atomsOf(restyle(name, blackboard)), r.math
	case "overset", "stackrel", "underset":
		label, base, ok := r.pair()
		return labelledWith(base, name != "underset", label), ok
	case "xrightarrow", "xleftarrow":
		label, ok := r.mathArgument()
		return labelledWith(atomsOf(symbols[name[1:]]), true, label), ok
	}
	style, isAlphabet := alphabets[name]
	around, isAround := surrounding[name]
	if !isAlphabet && !isAround && !mathWrappers[name] && mathAccents[name] == 0 && name != "not" {
		return nil, false
	}
	if mathWrappers[name] {
		r.skip("*")
	}
	atoms, ok := r.mathArgument()
	switch text := layOut(atoms); {
	case isAlphabet:
		return atomsOf(restyle(text, style)), ok
	case isAround:
		return slices.Concat(atomsOf(around[0]), atoms, atomsOf(around[1])), ok
	case mathAccents[name] != 0:
		return r.marked(name, trimmed(atoms)), ok
	case name == "not":
		text = norm.NFC.String(text + "\u0338")
		return atomsOf(text), utf8.RuneCountInString(text) == 1 && text != "\u0338"
	case slices.ContainsFunc(atoms, atom.isScripted):
	case (name == "operatorname" || name == "mathop") && isName(strings.ReplaceAll(text, " ", "")):
		return []atom{{class: function, text: text}}, ok
	case isName(text) && !has(atoms, function):
		return atomsOf(text), ok
	}
	return atoms, ok
}

// surrounding has the commands that put something on each side of their argument.
var surrounding = map[string][2]string{"pmod": {" (mod ", ")"}, "ket": {"|", "⟩"}, "bra": {"⟨", "|"}}

func labelledWith(base []atom, up bool, label []atom) []atom {
	labelled := row{atoms: asUnit(base)}
	labelled.attach(up, scriptOf(up, label))
	return labelled.atoms
}

// asUnit brackets a group that a script or a function takes whole, if an operator would split it.
func asUnit(atoms []atom) []atom {
	inner := trimmed(atoms)
	if len(inner) > 2 && inner[0].class != stray && inner[len(inner)-1].isFactor() && has(inner[1:], sum, product) {
		return []atom{bracketed(inner...)}
	}
	return atoms
}

// mathGroup converts braces within maths, which show only in what a script or a function takes.
func (r *reader) mathGroup(from, to int) {
	atoms, before := r.innerMath(from, to), trimmed(r.row.atoms)
	isBase := r.peek(0) == '^' || r.peek(0) == '_'
	switch {
	case isBase && len(atoms) == 0:
		atoms = []atom{{}}
	case isBase, len(before) > 0 && before[len(before)-1].class == function:
		atoms = asUnit(atoms)
	}
	r.put(atoms...)
}

var equationStart = lazyregexp.New(`^\{(?:equation|displaymath|align|eqnarray)\*?\}`)

// equation converts an environment of displayed maths, whose \begin has been read.
func (r *reader) equation() (string, bool) {
	name := equationStart.FindString(r.rest())
	if name == "" {
		return "", false
	}
	body, _, closed := strings.Cut(r.text[r.pos:min(r.end, r.pos+maxFormulaBytes)], `\end`+name)
	if !closed {
		return "", false
	}
	from, to := r.pos+len(name), r.pos+len(body)
	r.pos = to + len(`\end`+name)
	return r.inner(from, to, true), true
}

func (r *reader) pair() (first, second []atom, ok bool) {
	first, ok = r.mathArgument()
	if ok {
		second, ok = r.mathArgument()
	}
	return first, second, ok
}

// factorFollows reports whether what comes next in prose would run into a fraction, a root or a function.
func (r *reader) factorFollows() bool {
	if r.peek(0) != '\\' {
		return words.InWord(r.peek(0)) || r.peek(0) == '{'
	}
	name := commandAt(r.rest())
	symbol, isSymbol := symbols[name]
	return strings.ContainsFunc(symbol, unicode.IsLetter) || !isSymbol && !functions[name] && !sizers[name]
}

// marked puts an accent on a single character, or a bar over each of several.
func (r *reader) marked(name string, atoms []atom) []atom {
	text, mark := layOut(atoms), mathAccents[name]
	switch {
	case len(atoms) == 1 && utf8.RuneCountInString(atoms[0].text) == 1 && atoms[0].class != radical && atoms[0].sup == "":
		atoms[0].text = norm.NFC.String(atoms[0].text + string(mark))
		return atoms
	case mark == mathAccents["bar"] && isName(text):
		return atomsOf(strings.Join(strings.Split(text, ""), "\u0305") + "\u0305")
	case r.purpose == forComparing:
		return atoms
	case r.isBody:
		return applied(strings.TrimPrefix(name, "wide"), atoms)
	}
	return atomsOf(`\` + name + "{" + text + "}")
}

// applied is a function with its argument in brackets.
func applied(name string, argument []atom) []atom {
	return slices.Concat([]atom{{class: function, text: name}}, atomsOf("("), argument, atomsOf(")"))
}

// script converts ^ or _. Outside maths it must be braced, or it is just text.
func (r *reader) script() {
	start, up := r.pos, r.peek(0) == '^'
	if !r.math && r.peek(1) != '{' && !strings.HasPrefix(r.rest(), `^\circ`) {
		r.copy(1)
		return
	}
	r.pos++
	atoms, ok := r.mathArgument()
	script := scriptOf(up, atoms)
	switch {
	case !ok:
		r.write(r.text[start:r.pos])
	case r.math:
		r.row.attach(up, script)
	case r.purpose != forComparing && strings.ContainsAny(script, "^_"):
		r.write(r.text[start:start+1] + "{" + layOut(atoms) + "}")
	default:
		r.write(script)
	}
}
