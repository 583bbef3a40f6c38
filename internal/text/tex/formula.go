package tex

import (
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

var (
	writableSymbols = table(kernelMath)
	writableSpaces  = words.Set(`, ; : ! quad qquad | % & # $ _`)
	writableStyles  = words.Set(`rm bf it sf tt cal displaystyle textstyle scriptstyle`)
	writableFonts   = words.Set(`mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak mathop underline pmod`)
	writableText    = words.Set(`textrm textbf textit textsf texttt textsc textnormal emph mbox`)
	delimiters      = words.Set(`( ) [ ] | / . \| \lbrace \rbrace \langle \rangle \lceil \rceil \lfloor \rfloor \vert \Vert`)
	// kernelNames gives LaTeX's own near equivalents of commands from packages.
	// BibTeX counts escaped braces too, so those are renamed as well.
	kernelNames = table(`text textrm operatorname mathrm boldsymbol mathbf bm mathbf pmb mathbf mathscr mathcal Bbb mathbb
		mathbbm mathbb mathds mathbb tfrac frac dfrac frac overset stackrel mod bmod lvert vert rvert vert lVert Vert
		rVert Vert dotsc ldots dotsb cdots la lesssim ga gtrsim { lbrace } rbrace`)
)

// maxFormulaDepth is low because TeX sets some constructs four times per level.
const maxFormulaDepth = 6

// formulaChecker copies maths that uses only a subset of LaTeX known to compile.
type formulaChecker struct {
	rest string
	out  []byte
}

// portableMath returns body, changed as little as it takes to compile without
// packages, or false if it strays outside the subset.
func portableMath(body string) (string, bool) {
	f := formulaChecker{rest: body}
	ok := f.list(0) && f.rest == ""
	maths := strings.TrimSpace(string(f.out))
	return maths, ok && maths != ""
}

func (f *formulaChecker) put(s string) {
	if s != "" && isLetter(rune(s[0])) && f.endsInCommand() {
		f.out = append(f.out, ' ')
	}
	f.out = append(f.out, s...)
}

func (f *formulaChecker) endsInCommand() bool {
	i := len(f.out)
	for i > 0 && isLetter(rune(f.out[i-1])) {
		i--
	}
	return i > 0 && i < len(f.out) && f.out[i-1] == '\\'
}

// token takes the next character or command, the latter under its kernel name.
func (f *formulaChecker) token() string {
	if !strings.HasPrefix(f.rest, `\`) {
		_, size := utf8.DecodeRuneInString(f.rest)
		token := f.rest[:size]
		f.rest = f.rest[size:]
		return token
	}
	name := commandAt(f.rest)
	f.rest = f.rest[1+len(name):]
	if kernel, ok := kernelNames[name]; ok {
		name = kernel
	}
	return `\` + name
}

func (f *formulaChecker) nextToken() string {
	f.rest = strings.TrimLeft(f.rest, " ")
	return f.token()
}

// list copies up to the end of the group.
func (f *formulaChecker) list(depth int) bool {
	var scripts, previous string // the scripts that the latest atom already has
	fences, accents := 0, false
	for f.rest != "" && f.rest[0] != '}' {
		token, ok := f.token(), true
		name, isCommand := strings.CutPrefix(token, `\`)
		switch {
		case token == " " || isCommand && writableStyles[name]:
			f.put(token)
		case token == "^" || token == "_" || token == "'":
			slot := strings.Replace(token, "'", "^", 1)
			if strings.Contains(scripts, slot) && (previous != "'" || slot == "_") {
				f.put("{}") // or TeX stops at a double script
				scripts = ""
			}
			scripts += slot
			f.put(token)
			ok = token == "'" || f.argument(depth, false)
		default:
			if token == `\left` {
				fences++
			} else if token == `\right` {
				fences--
			}
			accents = accents || token == "{" || isCommand && (mathAccents[name] != 0 || writableFonts[name])
			scripts, ok = "", fences >= 0 && f.atom(token, depth)
		}
		if !ok {
			return false
		}
		previous = token
	}
	if depth > 0 && accents && scripts != "" {
		f.put("{}") // TeX unwraps a group that is one accent, scripts and all
	}
	return fences == 0
}

// argument copies a group or a single token, adding braces where asked or needed.
func (f *formulaChecker) argument(depth int, brace bool) bool {
	token := f.nextToken()
	if token == "{" || !brace && len(token) == 1 && (isLetter(rune(token[0])) || isDigit(rune(token[0]))) {
		return f.atom(token, depth)
	}
	f.put("{")
	ok := token != `\left` && token != `\right` && f.atom(token, depth+1)
	f.put("}")
	return ok
}

func (f *formulaChecker) atom(token string, depth int) bool {
	c, _ := utf8.DecodeRuneInString(token)
	switch {
	case token == "" || depth > maxFormulaDepth:
		return false
	case c == '\\':
		return f.command(token[1:], depth)
	case c == '{':
		f.put("{")
		if !f.list(depth+1) || f.token() != "}" {
			return false
		}
		f.put("}")
	case c == '%' || c == '#' || c == '&':
		f.put(`\` + token)
	case isLetter(c) || isDigit(c) || strings.ContainsRune("+-*/=<>()[]|.,;:!?@~", c):
		f.put(token)
	case c >= utf8.RuneSelf && strings.HasPrefix(mathSpellings[c], `\`):
		f.put(mathSpellings[c])
	default:
		return false
	}
	return true
}

func (f *formulaChecker) command(name string, depth int) bool {
	if name == " " {
		name = ";" // a space may not survive trimming or BibTeX's line breaks
	}
	f.put(`\` + name)
	switch {
	case writableSymbols[name] != "", writableSpaces[name], imitated[name] != "":
		return true
	case functions[name]:
		return name != "argmin" && name != "argmax"
	case writableFonts[name], mathAccents[name] != 0:
		return f.argument(depth, true)
	case name == "frac", name == "stackrel":
		upper := f.argument(depth, true)
		return upper && f.argument(depth, true)
	case name == "sqrt":
		if len(f.rest) > 2 && f.rest[0] == '[' && f.rest[2] == ']' && (isLetter(rune(f.rest[1])) || isDigit(rune(f.rest[1]))) {
			f.put(f.rest[:3])
			f.rest = f.rest[3:]
		}
		return !strings.HasPrefix(strings.TrimLeft(f.rest, " "), "[") && f.argument(depth, true)
	case sizers[name] && name != "middle":
		delimiter := f.nextToken()
		f.put(delimiter)
		return delimiters[delimiter]
	case writableText[name]:
		return f.nextToken() == "{" && f.label()
	}
	return false
}

var imitated = column(packagedMath, 3, 2)

// label copies the rest of a group of plain text.
func (f *formulaChecker) label() bool {
	text, rest, closed := strings.Cut(f.rest, "}")
	var w writer
	w.text(strings.ReplaceAll(text, "~", " "))
	f.put("{" + string(w) + "}")
	f.rest = rest
	return closed && !strings.ContainsAny(text, `{\$`)
}
