package tex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// expandMath is expand for the commands of maths, which old abstracts also use
// without dollar signs.
func (r *reader) expandMath(name string) (string, bool) {
	if style, ok := alphabets[name]; ok {
		text, ok := r.argument(true)
		return restyle(text, style), ok
	}
	if mark := mathAccents[name]; mark != 0 {
		text, ok := r.argument(true)
		return r.marked(name, strings.TrimSpace(text), mark), ok
	}
	switch name {
	case "sqrt":
		return r.root()
	case "frac", "tfrac", "dfrac", "nicefrac", "sfrac":
		top, bottom, ok := r.pair()
		text := operand(top) + "/" + operand(bottom)
		if words.InWord(r.last()) || r.factorFollows() || r.peek(0) == '^' {
			text = "(" + text + ")"
		}
		return text, ok
	case "R", "N", "Z", "Q", "C", "F": // undefined, but everyone's macros agree
		return restyle(name, blackboard), r.math
	case "binom":
		n, k, ok := r.pair()
		return "(" + n + " choose " + k + ")", ok
	case "overset", "stackrel", "underset":
		label, base, ok := r.pair()
		return base + r.shifted(name != "underset", label), ok
	case "xrightarrow", "xleftarrow":
		label, ok := r.argument(true)
		return symbols[name[1:]] + r.shifted(true, label), ok
	case "pmod":
		text, ok := r.argument(true)
		return " (mod " + text + ")", ok
	case "ket":
		text, ok := r.argument(true)
		return "|" + text + "⟩", ok
	case "bra":
		text, ok := r.argument(true)
		return "⟨" + text + "|", ok
	case "not":
		text, _ := r.argument(true)
		text = norm.NFC.String(text + "\u0338")
		return text, utf8.RuneCountInString(text) == 1 && text != "\u0338"
	}
	return "", false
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

func (r *reader) pair() (first, second string, ok bool) {
	first, ok = r.argument(true)
	if ok {
		second, ok = r.argument(true)
	}
	return first, second, ok
}

// factorFollows reports whether what comes next would run into a fraction, root
// or script written without brackets.
func (r *reader) factorFollows() bool {
	if r.peek(0) != '\\' {
		return words.InWord(r.peek(0)) || r.math && (r.peek(0) == '(' || r.peek(0) == '{')
	}
	name := commandAt(r.rest())
	symbol, isSymbol := symbols[name]
	return strings.ContainsFunc(symbol, unicode.IsLetter) || !isSymbol && !functions[name] && !sizers[name]
}

func (r *reader) root() (string, bool) {
	index := r.option()
	text, ok := r.argument(true)
	text = operand(text)
	if r.factorFollows() && !strings.HasPrefix(text, "(") {
		text = "(" + text + ")"
	}
	switch index {
	case "", "2":
		return "√" + text, ok
	case "3":
		return "∛" + text, ok
	case "4":
		return "∜" + text, ok
	}
	return r.shifted(true, index) + "√" + text, ok
}

var oneFactor = lazyregexp.New(`^√?(?:[\d.]+|[^ ]|\([^()]*\)|\|[^|]*\|)[\pM\p{Lm}\p{No}]*$`)

// operand brackets anything more than one number or symbol.
func operand(s string) string {
	s = strings.TrimSpace(s)
	if oneFactor.MatchString(s) {
		return s
	}
	return "(" + s + ")"
}

// marked puts an accent on a single character, or a bar over each of several.
func (r *reader) marked(name, text string, mark rune) string {
	switch {
	case utf8.RuneCountInString(text) == 1:
		return norm.NFC.String(text + string(mark))
	case mark == mathAccents["bar"] && text != "" && !strings.ContainsFunc(text, func(c rune) bool { return !words.InWord(c) }):
		return strings.Join(strings.Split(text, ""), "\u0305") + "\u0305"
	case r.purpose == forComparing:
		return text
	case r.isBody:
		return strings.TrimPrefix(name, "wide") + "(" + text + ")"
	}
	return `\` + name + "{" + text + "}"
}

// script converts ^ or _. Outside maths it must be braced, or it is just text.
func (r *reader) script() {
	start, up := r.pos, r.peek(0) == '^'
	if !r.math && r.peek(1) != '{' && !strings.HasPrefix(r.rest(), `^\circ`) {
		r.copy(1)
		return
	}
	r.pos++
	text, ok := r.argument(true)
	_, exact := shift(up, text)
	switch {
	case !ok:
		r.write(r.text[start:r.pos])
	case !r.math && !exact && r.purpose != forComparing:
		r.write(r.text[start:start+1] + "{" + text + "}")
	default:
		r.write(r.shifted(up, text))
	}
}

// shifted writes text as a superscript or subscript: in Unicode's own
// characters if it has them all, otherwise after ^ or _.
func (r *reader) shifted(up bool, text string) string {
	if small, ok := shift(up, text); ok {
		return small
	}
	text = strings.TrimSpace(text)
	compound := strings.ContainsFunc(text, func(c rune) bool { return !words.InWord(c) })
	if utf8.RuneCountInString(text) > 1 && (compound || r.factorFollows() && r.peek(0) != '(') {
		text = operand(text)
	} else if r.math && words.InWord(r.peek(0)) {
		text += " "
	}
	if up {
		return "^" + text
	}
	return "_" + text
}

func shift(up bool, text string) (string, bool) {
	table := subscripts
	if up {
		table = superscripts
	}
	var b strings.Builder
	for _, c := range text {
		if small, ok := table[c]; ok {
			b.WriteRune(small)
		} else if c != ' ' {
			return "", false
		}
	}
	return b.String(), true
}
