package tex

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Maths returns a formula of a paper's body, given without dollar signs, as one line for
// the screen. Unlike ToUnicode it leaves no command as written, since all of it is TeX.
func Maths(s string) string { return bodyFormula(s, false) }

// Display is Maths for a formula that is set apart. Rows that state separate things each have a line.
func Display(s string) string { return bodyFormula(s, true) }

func bodyFormula(s string, inRows bool) string {
	s = strings.ReplaceAll(s, "%\n", "") // how LaTeXML wraps a long one
	s = words.Clean(typesetting.ReplaceAllString(s, ""))
	r := reader{source: &source{text: s, closers: matchBraces(s), isBody: true, inRows: inRows}, end: len(s), math: true}
	return strings.TrimRight(mapLines(r.all(), words.Clean), "; ")
}

// Script writes plain text as a superscript or a subscript.
func Script(up bool, text string) string { return scriptOf(up, atomsOf(text)) }

// typesetting matches what has arguments of its own syntax, and says nothing.
var typesetting = lazyregexp.New(`\\pgfsys@[\w@]+(?:\{[\d.]*\})*|\\(?:[hmv]skip|m?kern|raise|lower) ?-?[\d.]+ ?(?:pt|mu|em|ex)`)

var (
	bodySymbols = table(`
		blacklozenge ⧫ lozenge ◊ blacksquare ■ blacktriangle ▴ blacktriangleright ▸ bigstar ★ bigtriangleup △ bigtriangledown ▽
		triangledown ▽ vartriangleleft ⊲ vartriangleright ⊳ lhd ⊲ rhd ⊳ trianglelefteq ⊴ trianglerighteq ⊵ boxtimes ⊠ boxplus ⊞
		bigsqcup ⨆ biguplus ⨄ bigodot ⨀ amalg ⨿ iiint ∭ smallsetminus ∖ complement ∁ because ∵ hslash ℏ beth ℶ qed ∎
		leqq ≦ geqq ≧ nleq ≰ ngeq ≱ nless ≮ ngtr ≯ nsim ≁ ncong ≇ lll ⋘ ggg ⋙ lessapprox ⪅ gtrapprox ⪆ approxeq ≊ gtrless ≷
		lessgtr ≶ preccurlyeq ≼ succcurlyeq ≽ supsetneq ⊋ Subset ⋐ sqsubset ⊏ Vdash ⊩ eqqcolon ≕ coloneq ≔ thicksim ∼
		impliedby ⟸ rightharpoonup ⇀ rightrightarrows ⇉ leftrightarrows ⇆ upharpoonright ↾ curvearrowright ↷ dashrightarrow ⇢
		llbracket ⟦ rrbracket ⟧ ldotp . cdotp · centerdot · dotsm ⋯ dotso … hdots … Bbbk 𝕜 openone 𝟙 slashed / cr ;
		farcs .″ farcm .′ fdg .° arcdeg ° earth ⊕`)
	// unseen gives the number of arguments of each command that only takes up room.
	unseen = map[string]int{
		"phantom": 1, "hphantom": 1, "vphantom": 1, "label": 1, "tag": 1, "cline": 1, "mspace": 1, "rule": 2, "definecolor": 3,
		"hline": 0, "nonumber": 0, "notag": 0, "strut": 0, "mathstrut": 0, "leavevmode": 0, "hfil": 0, "qedhere": 0, "par": 0,
		"vcenter": 0, "raisebox": 1, "scalebox": 1, "resizebox": 2, "multicolumn": 2, "mathchoice": 3,
	}
	// decorations stand for their argument.
	decorations = words.Set(`boxed substack smash mathclap mathllap mathrlap lefteqn shortstack
		mathopen mathclose mathpunct mathinner ref eqref`)
	brackets = map[string][2]string{
		"cases": {"{", "}"}, "dcases": {"{", "}"}, "Bmatrix": {"{", "}"}, "pmatrix": {"(", ")"}, "bmatrix": {"[", "]"},
		"vmatrix": {"|", "|"}, "Vmatrix": {"‖", "‖"},
	}
	// pairedBy has the commands of the physics package and its kin.
	pairedBy = map[string][2]string{"abs": {"|", "|"}, "norm": {"‖", "‖"}, "braket": {"⟨", "⟩"}, "expectationvalue": {"⟨", "⟩"}}
)

// bodyCommand converts the commands that a body has and an abstract does not. The name has been read.
func (r *reader) bodyCommand(name string) (handled bool) {
	arguments, isUnseen := unseen[name]
	switch {
	case isUnseen:
		for range arguments {
			r.option()
			r.braced()
		}
	case name == `\`:
		r.option()
		r.endRow()
	case name == "begin", name == "end":
		r.environmentEdge(name == "begin")
	case name == "underbrace", name == "underbracket":
		r.labelledBrace("└", "┘", "_")
	case name == "overbrace", name == "overbracket":
		r.labelledBrace("┌", "┐", "^")
	case decorations[name]:
		atoms, _ := r.mathArgument()
		r.put(atoms...)
	case pairedBy[name][0] != "":
		atoms, _ := r.mathArgument()
		r.put(slices.Concat(atomsOf(pairedBy[name][0]), atoms, atomsOf(pairedBy[name][1]))...)
	case bodySymbols[name] != "":
		r.symbol(name, bodySymbols[name])
	default:
		return false
	}
	return true
}

// endRow marks where a row ends. Outside a matrix or cases it does not if the formula plainly goes on, or a comma marks it.
func (r *reader) endRow() {
	r.row.trimEnd("")
	next, inBrackets := r.nextClass(), len(r.row.open) > 0
	if inBrackets {
		r.row.trimEnd(",;")
	}
	endsInFactor, opensAnew := classOf(r.last()) <= bigOperator, next != separator && (inBrackets || next != sum && next != product)
	switch {
	case opensAnew && r.inRows && r.depth == 0 && !inBrackets && (endsInFactor || strings.ContainsRune(",;.", r.last())):
		r.put(atom{class: separator, text: "\n"})
	case opensAnew && endsInFactor:
		r.write(";")
	}
	r.write(" ")
}

// endCell puts a comma between the cells of a matrix or of cases, where a space would be read as a product.
func (r *reader) endCell() {
	before := trimmed(r.row.atoms)
	if last := len(before) - 1; len(r.row.open) > 0 && before[last].isFactor() && before[last].class != stray && r.nextClass() != separator {
		r.row.trimEnd("")
		r.write(",")
	}
	r.write(" ")
}

// nextClass is that of the symbol that opens the next cell.
func (r *reader) nextClass() class {
	next := strings.TrimLeft(r.text[r.pos:min(r.end, r.pos+40)], " &")
	if strings.HasPrefix(next, `\`) {
		next = strings.TrimSpace(symbols[commandAt(next)])
	}
	return classOf(firstRune(next))
}

func (r *reader) environmentEdge(begins bool) {
	from, to, _ := r.braced()
	name := strings.TrimSuffix(r.text[from:to], "*")
	if !begins {
		r.row.trimEnd(";")
		r.write(brackets[name][1])
		return
	}
	r.option()
	if strings.HasSuffix(name, "array") || strings.HasSuffix(name, "at") || name == "tabular" {
		r.braced() // the columns
	}
	r.write(brackets[name][0])
}

// labelledBrace puts corners around what a brace spans. Its label is a script in quotes, so that it is no factor or power.
func (r *reader) labelledBrace(left, right, side string) {
	atoms, _ := r.mathArgument()
	brace := atom{class: fenced, text: left + layOut(trimmed(atoms)) + right, holdsSum: has(atoms, sum)}
	if r.skip(side) || r.skip(" "+side) || r.skip(`\limits`+side) {
		label, _ := r.mathArgument()
		if script := side + "(“" + layOut(trimmed(label)) + "”)"; side == "^" {
			brace.sup = script
		} else {
			brace.sub = script
		}
	}
	r.put(brace)
}

// unknownInBody writes a command as a function, unless its name says that it is a font.
func (r *reader) unknownInBody(name string) {
	from, to, hasArgument := r.braced()
	switch {
	case !hasArgument:
		r.put(atom{class: function, text: name})
	case strings.HasSuffix(name, "cal"):
		r.write(restyle(r.inner(from, to, true), calligraphic))
	case strings.HasPrefix(name, "math"), strings.HasPrefix(name, "text"):
		r.write(r.inner(from, to, r.math))
	default:
		r.put(applied(name, r.innerMath(from, to))...)
	}
}
