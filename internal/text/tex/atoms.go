package tex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// class is how an atom binds to its neighbours. Those before product are the factors of a term.
type class int

const (
	simple      class = iota // a symbol, a number or a name
	fenced                   // brackets and what they hold
	stray                    // a bracket that has no partner
	radical                  // its text is the radicand
	quotient                 // a fraction, written with a slash
	function                 // as log
	bigOperator              // as ∑
	product                  // as · and /
	sum                      // a sign
	separator                // a relation, or punctuation
	space
	infix // \over or \choose, which splits its row
)

// atom is a node of a formula's tree. What is under it has been laid out, and its class
// says what that needs from the row in which it stands.
type atom struct {
	class    class
	text     string
	sub, sup string // as they are printed
	supFirst bool
	sign     string // of a radical, with its index
	holdsSum bool   // of brackets, which then are a factor and hardly a function's argument
	added    bool   // the brackets are not the author's
}

func (a atom) isFactor() bool   { return a.class < product }
func (a atom) isScripted() bool { return a.sub != "" || a.sup != "" }

const (
	openers      = "([{⟨⌈⌊⟦└┌"
	closers      = ")]}⟩⌉⌋⟧┘┐"
	bars         = "|‖"
	bigOperators = "∑∏∐∫∬∭∮⋂⋃⋀⋁⨁⨂⨀⨄⨆"
	signs        = "+-−±∓"
	relations    = "=<>≤≥⩽⩾≠≪≫∼≃≈≅≡≍≐∝≺≻⪯⪰∈∉∋⊂⊃⊆⊇≲≳≔≜⟵⟶⟷⟸⟹⟺⟼"
)

func classOf(c rune) class {
	switch {
	case c == ' ':
		return space
	case strings.ContainsRune(openers+closers+bars, c):
		return stray
	case strings.ContainsRune(bigOperators, c):
		return bigOperator
	case strings.ContainsRune(signs, c):
		return sum
	case strings.ContainsRune(relations+",;:.", c), '←' <= c && c <= '⇿':
		return separator
	case strings.ContainsRune("·*/•", c), unicode.Is(unicode.Sm, c) && !strings.ContainsRune("∂∇∞∅∀∃¬⊤⊥√∠℘⋯⋮⋱", c):
		return product
	}
	return simple
}

var oneAtom = lazyregexp.New(`(?s)\d+\.\d+|[\pL\pN\pM]+|.\pM*`)

// atomsOf reads plain text, in which a run of letters is one name.
func atomsOf(text string) (atoms []atom) {
	if c, size := utf8.DecodeRuneInString(text); size == len(text) && size > 0 {
		return []atom{{class: classOf(c), text: text}}
	}
	if functions[text] {
		return []atom{{class: function, text: text}}
	}
	for _, token := range oneAtom.FindAllString(text, -1) {
		atoms = append(atoms, atom{class: classOf(firstRune(token)), text: token})
	}
	return atoms
}

func firstRune(s string) rune {
	c, _ := utf8.DecodeRuneInString(s)
	return c
}

func isName(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool { return !words.InWord(c) })
}

// row gathers the atoms of one level, and makes one atom of each pair of brackets.
type row struct {
	atoms []atom
	open  []int // the brackets that wait for a partner
}

func (r *row) add(a atom) {
	last := len(r.atoms) - 1
	switch {
	case a.text == "'" && last >= 0 && r.atoms[last].class == simple && !r.atoms[last].isScripted() && !strings.HasSuffix(r.atoms[last].text, "'''"):
		r.atoms[last].text += a.text
		return
	case a.class == space && last >= 0 && r.atoms[last].class == space:
		return
	case a.class != stray:
	case r.close(a):
		return
	case strings.Contains(openers+bars, a.text) && len(r.open) < maxDepth:
		r.open = append(r.open, len(r.atoms))
	}
	r.atoms = append(r.atoms, a)
}

// close reports whether a bracket has a partner. A bar closes only the latest bracket, and only after a factor.
func (r *row) close(closer atom) bool {
	for depth, at := range slices.Backward(r.open) {
		opener, held := r.atoms[at], r.atoms[at+1:]
		isBar := strings.Contains(bars, closer.text)
		if isBar {
			inner := trimmed(held)
			if opener.text != closer.text || len(inner) == 0 || !inner[len(inner)-1].isFactor() {
				return false
			}
		} else if !isPair(opener.text, closer.text) {
			continue
		}
		closer.class, closer.holdsSum = fenced, has(held, sum)
		closer.text = opener.String() + layOut(held) + closer.text
		r.atoms, r.open = append(r.atoms[:at], closer), r.open[:depth]
		return true
	}
	return false
}

// isPair allows for intervals such as [0,1).
func isPair(opener, closer string) bool {
	at := strings.Index(openers, opener)
	return at >= 0 && at == strings.Index(closers, closer) || opener+closer == "[)" || opener+closer == "(]"
}

// attach gives the last atom a script.
func (r *row) attach(up bool, script string) {
	if last := len(r.atoms) - 1; last < 0 || r.atoms[last].class == space || len(r.atoms[last].text) > maxFormulaBytes { // the last keeps the time linear
		r.atoms = append(r.atoms, atom{})
	}
	base := &r.atoms[len(r.atoms)-1]
	if base.class == quotient || base.class == radical || up && base.sup != "" || !up && base.sub != "" {
		*base = bracketed(*base)
	}
	if up {
		base.sup, base.supFirst = script, base.sub == ""
	} else {
		base.sub = script
	}
}

// trimEnd drops the spaces at the end, and any of the given punctuation.
func (r *row) trimEnd(punctuation string) {
	for len(r.atoms) > 0 {
		last := r.atoms[len(r.atoms)-1]
		if last.class != space && (last.class != separator || !strings.Contains(punctuation, last.text)) {
			return
		}
		r.atoms = r.atoms[:len(r.atoms)-1]
	}
}

func has(atoms []atom, classes ...class) bool {
	return slices.ContainsFunc(atoms, func(a atom) bool { return slices.Contains(classes, a.class) })
}

func trimmed(atoms []atom) []atom {
	for len(atoms) > 0 && atoms[0].class == space {
		atoms = atoms[1:]
	}
	for len(atoms) > 0 && atoms[len(atoms)-1].class == space {
		atoms = atoms[:len(atoms)-1]
	}
	return atoms
}
