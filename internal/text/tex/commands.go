package tex

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/text/words"
)

var (
	// wrappers stand for their argument.
	wrappers = words.Set(`textbf textit textsl textsc textsf texttt textrm textup textmd textnormal text emph mbox hbox
		fbox underline uline ul hl textsmaller textlarger uppercase lowercase MakeUppercase MakeLowercase MakeTextUppercase
		NoCaseChange natexlab bibnamefont bibfnamefont citenamefont showarticletitle num ce`)
	mathWrappers = words.Set(`ensuremath mathrm mathbf mathit mathsf mathtt mathnormal boldsymbol bold bm pmb mathop mathrel
		mathbin mathord operatorname`)
	// labelled commands stand for their second argument.
	labelled = words.Set(`textcolor colorbox bibinfo bibfield foreignlanguage`)
	// switches change only how things look.
	switches = words.Set(`em it bf rm sc sf sl tt cal itshape bfseries scshape slshape upshape mdseries rmfamily sffamily
		ttfamily normalfont boldmath unboldmath tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge
		displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits protect relax noindent xspace ignorespaces
		unskip allowbreak nobreak sloppy centering BibitemOpen urlprefix`)
	sizers    = words.Set(`left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr`)
	functions = words.Set(`log ln lg exp sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan min max sup inf
		lim limsup liminf arg det dim deg gcd hom ker Pr bmod mod argmin argmax`)
)

// IsStyle reports a command that stands for its last argument, as \textsc and \textcolor do.
func IsStyle(name string) bool { return wrappers[name] || labelled[name] }

// command converts the command that starts here. One that is unknown, or lacks
// its arguments, stays as written.
func (r *reader) command() {
	start, name := r.pos, commandAt(r.rest())
	r.pos += 1 + len(name)
	symbol, isSymbol := symbols[name]
	switch {
	case r.isBody && r.bodyCommand(name):
	case name == "deg" && (!r.math || isDigit(r.last())):
		r.write("°")
		r.skip("{}")
	case r.math && (name == "over" || name == "choose"):
		r.put(atom{class: infix, text: name})
	case isSymbol:
		r.symbol(name, symbol)
	case functions[name]:
		r.put(atom{class: function, text: strings.Replace(name, "bmod", "mod", 1)})
	case name == "cal" && r.math:
		r.skip(" ")
		r.replace(r.end-r.pos, restyle(r.inner(r.pos, r.end, true), alphabets["mathcal"]))
	case switches[name]:
		if !r.skip("{}") && name != "xspace" && (r.math || !words.InWord(r.last())) {
			r.skip(" ")
		}
	case sizers[name] && r.math:
		r.skip(".")
	default:
		named := r.pos
		if text, ok := r.expand(name); ok {
			r.write(text)
			return
		}
		if atoms, ok := r.expandMath(name); ok {
			r.put(atoms...)
			return
		}
		if r.isBody {
			r.unknownInBody(name)
			return
		}
		r.write(r.asWritten(start, r.pos))
		if r.pos == named {
			r.unknownArguments()
		}
	}
}

// unknownArguments keeps a command apart from the groups that follow it.
func (r *reader) unknownArguments() {
	for r.peek(0) == '{' {
		from, to, ok := r.braced()
		if !ok {
			return
		}
		if body := r.inner(from, to, r.math); r.purpose != forComparing {
			r.write("{" + body + "}")
		} else if body != "" || words.InWord(r.peek(0)) {
			r.write(" " + body)
		}
	}
}

// symbol drops the space after a command where it only ends the name. Authors
// who write "\alpha decay" outside maths mean the space, though TeX would not.
func (r *reader) symbol(name, symbol string) {
	before, after := r.last(), r.peek(1)
	first, _ := utf8.DecodeRuneInString(symbol)
	if name == "mid" && r.math {
		r.put(atom{class: separator, text: symbol})
	} else {
		r.write(symbol)
	}
	if r.skip("{}") || r.peek(0) != ' ' || !isLetter(rune(name[0])) {
		return
	}
	var tight bool
	switch {
	case r.math:
		tight = after == '^' || after == '_' || words.InWord(after) && (before != ' ' || unicode.IsLetter(first))
	case letters[name] != "":
		tight = unicode.IsLower(after) && (name != "AA" || r.purpose == forComparing)
	default:
		tight = joiners[name] && words.InWord(after) && (before != ' ' || strings.HasSuffix(name, "left"))
	}
	if tight {
		r.pos++
	}
}

var joiners = words.Set(`textquotesingle textquoteright textquoteleft textquotedblleft textendash textemdash
	textunderscore textasciitilde textbackslash slash hyp`)

// expand reads the arguments of a command and returns what it stands for.
func (r *reader) expand(name string) (string, bool) {
	switch {
	case textAccents[name] != 0:
		return r.accent(name)
	case wrappers[name]:
		return r.wrapped(r.math && (name == "underline" || name == "num"))
	case labelled[name]:
		r.option()
		if _, _, ok := r.braced(); !ok {
			return "", false
		}
		return r.wrapped(r.math)
	}
	switch name {
	case "color", "BibitemShut", "noopsort", "hspace", "vspace", "hyphenation":
		r.option()
		_, _, ok := r.braced()
		if name == "hspace" {
			return " ", ok
		}
		return "", ok
	case "url", "nolinkurl", "path", "doi":
		return r.address()
	case "href", "hyperlink":
		return r.link()
	case "texorpdfstring":
		text, ok := r.wrapped(r.math)
		r.braced()
		return text, ok
	case "footnote", "thanks":
		text, ok := r.wrapped(false)
		return " (" + strings.TrimSpace(text) + ")", ok
	case "enquote", "textquote", "mkbibquote":
		text, ok := r.wrapped(false)
		return "“" + text + "”", ok
	case "cite", "citep", "citet", "citealp", "newcite", "shortcite":
		return r.citation()
	case "textsuperscript", "textsubscript":
		text, ok := r.wrapped(false)
		return Script(name == "textsuperscript", text), ok
	case "begin":
		return r.equation()
	case "unicode":
		return r.codePoint()
	}
	return "", false
}

// wrapped converts the argument of a command that authors always brace.
func (r *reader) wrapped(math bool) (string, bool) {
	from, to, ok := r.braced()
	if !ok {
		return "", false
	}
	return r.inner(from, to, math), true
}

func (r *reader) accent(name string) (string, bool) {
	if name == "~" || name == "^" {
		if r.skip("{}") || !unicode.IsLetter(r.peek(0)) && r.peek(0) != '{' && r.peek(0) != '\\' {
			return name, true
		}
	}
	if name == "'" && r.last() == 's' && r.peek(0) == ' ' && isLetter(r.peek(2)) {
		return name, true // an escaped apostrophe, as in "users\' needs"
	}
	if isLetter(rune(name[0])) && r.last() == ' ' && r.peek(0) == ' ' && unicode.IsLower(r.peek(1)) && isLetter(r.peek(2)) {
		return "", false // between words it is the author's own macro
	}
	text, _ := r.argument()
	base, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLetter(base) {
		return "", false
	}
	switch base {
	case 'ı':
		base = 'i'
	case 'ȷ':
		base = 'j'
	}
	return norm.NFC.String(string(base)+string(textAccents[name])) + text[size:], true
}

func (r *reader) address() (string, bool) {
	from, to, ok := r.braced()
	return addressEscapes.Replace(r.asWritten(from, to)), ok
}

func (r *reader) link() (string, bool) {
	address, ok := r.address()
	if !ok {
		return "", false
	}
	text, _ := r.wrapped(false)
	text = strings.TrimSpace(text)
	switch {
	case text == "" || strings.HasSuffix(strings.TrimRight(address, "/"), "//"+strings.TrimRight(text, "/")):
		return address, true
	case strings.Contains(text, address):
		return text, true
	}
	return text + " (" + address + ")", true
}

func (r *reader) citation() (string, bool) {
	before, after := r.option(), r.option()
	from, to, ok := r.braced()
	if after == "" {
		before, after = "", before
	}
	text := strings.TrimSpace(before + " " + r.asWritten(from, to))
	if after != "" {
		text += ", " + after
	}
	return "[" + text + "]", ok
}

// codePoint reads MathJax's \unicode{x2013} and \unicode{8211}.
func (r *reader) codePoint() (string, bool) {
	from, to, _ := r.braced()
	digits, base := r.text[from:to], 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 21)
	c := rune(n)
	return string(c), err == nil && utf8.ValidRune(c) && !unicode.IsControl(c)
}
