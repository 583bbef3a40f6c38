package tex

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

// A formula is printed on one line, and has the brackets that it needs to be read by these rules, the tightest first:
//
//	x_ab, x^α, x^(a+b)   a script is one run of letters and digits, or one bracket
//	√x, √(2x)            a radical covers one symbol, or one bracket
//	log(a)b, log ab      a function takes the bracket that touches it, or else the factors that follow
//	ab, a·b, ∑ab         products
//	ab/c, a/(bc)         a fraction that is not a whole term is in brackets
//	a+b, a=b             sums, and then relations

func (a atom) String() string {
	if a.supFirst && !strings.HasPrefix(a.sup, "^") && !strings.HasPrefix(a.sub, "_") {
		return a.sign + a.text + a.sup + a.sub
	}
	return a.sign + a.text + a.sub + a.sup
}

// endsOpen reports whether a letter that came next would be read as part of the atom's script, or the script as an operator.
func (a atom) endsOpen() bool {
	isBare := func(script string) bool {
		return strings.ContainsAny(script, "_^*") && !strings.HasSuffix(script, ")")
	}
	return isBare(a.sup) || isBare(a.sub) && !strings.HasPrefix(a.sup, "^")
}

func bracketed(atoms ...atom) atom {
	return atom{class: fenced, text: "(" + layOut(trimmed(atoms)) + ")", holdsSum: has(atoms, sum), added: true}
}

// layOut prints a row.
func layOut(atoms []atom) string {
	atoms = withoutInfix(atoms)
	var line strings.Builder
	previous, isSpaced := atom{class: separator}, false
	for i, a := range atoms {
		if a.class == space {
			isSpaced = true
			continue
		}
		next, touches := following(atoms[i+1:])
		a = a.between(previous, next, touches)
		if previous.class == function && a.class == fenced && previous.text != "mod" {
			isSpaced = a.added && (a.isScripted() || next.isFactor() && next.class != function && next.class != stray)
		} else {
			isSpaced = isSpaced || runTogether(previous, a)
		}
		if isSpaced {
			line.WriteByte(' ')
		}
		line.WriteString(a.String())
		previous, isSpaced = a, false
	}
	if isSpaced {
		line.WriteByte(' ')
	}
	return line.String()
}

// following returns the first atom that is not a space, and whether it comes at once.
func following(atoms []atom) (next atom, touches bool) {
	at := slices.IndexFunc(atoms, func(a atom) bool { return a.class != space })
	if at < 0 {
		return atom{class: separator}, false
	}
	return atoms[at], at == 0
}

// between returns the atom with the brackets that it needs among its neighbours.
func (a atom) between(previous, next atom, touches bool) atom {
	switch {
	case a.class == quotient && (previous.class <= product || next.class <= product):
		return bracketed(a)
	case a.class != radical:
	case previous.isFactor() && !strings.ContainsRune("√∛∜", firstRune(a.sign)): // its index would be read as a power
		return bracketed(a)
	case touches && next.isFactor() && next.class != function && !strings.HasPrefix(a.text, "("):
		a.text = "(" + a.text + ")"
	}
	return a
}

// runTogether reports whether two atoms need a space between them.
func runTogether(a, b atom) bool {
	if !a.isFactor() || !b.isFactor() || a.class == stray && !a.endsOpen() || b.class == stray {
		return false
	}
	isMark := strings.ContainsAny(b.text, "'!%") && b.class == simple || b.text == "" && b.isScripted()
	return b.class == function || !isMark && (a.class == function || a.endsOpen() && b.class != fenced)
}

func withoutInfix(atoms []atom) []atom {
	at := slices.IndexFunc(atoms, func(a atom) bool { return a.class == infix })
	if at < 0 {
		return atoms
	}
	below := slices.DeleteFunc(slices.Clone(atoms[at+1:]), func(a atom) bool { return a.class == infix }) // TeX allows only one
	if atoms[at].text == "choose" {
		return []atom{binomial(atoms[:at], below)}
	}
	return []atom{fraction(atoms[:at], below)}
}

func binomial(n, k []atom) atom {
	return atom{class: fenced, text: "(" + layOut(trimmed(n)) + " choose " + layOut(trimmed(k)) + ")"}
}

func fraction(top, bottom []atom) atom {
	top, bottom = trimmed(top), trimmed(bottom)
	isDerivative := len(top) > 0 && len(bottom) == 2 && bottom[1].class == simple && !bottom[0].isScripted() &&
		top[0].text == bottom[0].text && (top[0].text == "∂" || top[0].text == "d")
	if !isClosedProduct(top) {
		top = []atom{bracketed(top...)}
	}
	if !isOneFactor(bottom) && !isDerivative {
		bottom = []atom{bracketed(bottom...)}
	}
	return atom{class: quotient, text: layOut(top) + "/" + layOut(bottom)}
}

// isClosedProduct reports whether atoms are factors of which none would take in what follows them.
func isClosedProduct(atoms []atom) bool {
	for i, a := range atoms {
		isApplied := a.class == function && i+1 < len(atoms) && atoms[i+1].class == fenced && !atoms[i+1].added
		if a.class != simple && a.class != fenced && a.class != radical && !isApplied {
			return false
		}
	}
	return len(atoms) > 0
}

// isOneFactor takes p(x) as one, and n(n+1) as two.
func isOneFactor(atoms []atom) bool {
	if len(atoms) == 2 && strings.HasPrefix(atoms[1].text, "(") && atoms[1].class == fenced && !atoms[1].added {
		return atoms[0].class == function || atoms[0].class == simple && !isDigit(firstRune(atoms[0].text)) && !atoms[1].holdsSum
	}
	return len(atoms) == 1 && isClosedProduct(atoms)
}

// fitsUnderRadical reports whether √ before the atom plainly covers all of it.
func (a atom) fitsUnderRadical() bool {
	isSymbol := isDigit(firstRune(a.text)) || utf8.RuneCountInString(a.text) == 1
	return a.class == simple && isSymbol && a.sup == "" || a.class == fenced && !a.isScripted()
}

func root(index, radicand []atom) atom {
	radicand = trimmed(radicand)
	if len(radicand) != 1 || !radicand[0].fitsUnderRadical() {
		radicand = []atom{bracketed(radicand...)}
	}
	sign, isCommon := map[string]string{"": "√", "2": "√", "3": "∛", "4": "∜"}[layOut(index)]
	if !isCommon {
		sign = scriptOf(true, index) + "√"
	}
	return atom{class: radical, sign: sign, text: layOut(radicand)}
}

// scriptOf prints a superscript or a subscript: in Unicode's own characters if it has them all, otherwise after ^ or _.
func scriptOf(up bool, atoms []atom) string {
	atoms = trimmed(atoms)
	text := layOut(atoms)
	isFlat := !slices.ContainsFunc(atoms, atom.isScripted) && (len(atoms) == 1 || !has(atoms, function))
	if small, ok := shift(up, text); ok && isFlat {
		return small
	}
	isBare := utf8.RuneCountInString(text) == 1 || isName(text) && (len(atoms) == 1 || !up) ||
		len(atoms) == 1 && atoms[0].class == fenced && text[0] == '('
	if !isBare || !isFlat {
		text = "(" + text + ")"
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

// inProse prints atoms that stand among words, as in old abstracts, so that they run into neither side.
func inProse(before rune, atoms []atom, factorFollows bool) string {
	if words.InWord(before) || before == ')' {
		atoms = slices.Insert(atoms, 0, atom{})
	}
	if factorFollows {
		atoms = append(atoms, atom{})
	}
	return layOut(atoms)
}
