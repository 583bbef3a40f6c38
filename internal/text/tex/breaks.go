package tex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// joinsTerm reports whether the space at an offset of printed text is within a term, as both are in "β log x".
func joinsTerm(text string, at int) bool {
	before := text[strings.LastIndexAny(text[:at], " \n")+1 : at]
	after := text[at+1:]
	if before == "" || after == "" || classOf(firstRune(after)) > bigOperator {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	base, script := cutScripts(before)
	name := base[len(strings.TrimRightFunc(base, isLetter)):]
	lastOfBase, _ := utf8.DecodeLastRuneInString(base)
	switch {
	case classOf(last) > bigOperator && last != '*':
		return false
	case functions[name], classOf(lastOfBase) == bigOperator:
		return true
	case functions[leadingName(after)]:
		return len(name) <= 1 || script != "" || name != base
	}
	return strings.ContainsAny(script, "_^*") && (len(leadingName(after)) <= 1 || strings.IndexAny(after, "(_^") == len(leadingName(after)))
}

func leadingName(s string) string { return s[:len(s)-len(strings.TrimLeftFunc(s, isLetter))] }

// cutScripts parts a printed atom, or a run that ends in one, from its scripts.
func cutScripts(s string) (base, scripts string) {
	for base = s; ; {
		base = strings.TrimRightFunc(base, isSmall)
		rest := strings.TrimRightFunc(base, func(c rune) bool { return classOf(c) == simple && c != '_' && c != '^' })
		if strings.HasSuffix(base, ")") {
			rest = base[:max(openerOf(base), 0)]
		}
		if !strings.HasSuffix(rest, "_") && !strings.HasSuffix(rest, "^") {
			return base, s[len(base):]
		}
		base = rest[:len(rest)-1]
	}
}

func isSmall(c rune) bool {
	return unicode.In(c, unicode.Lm, unicode.No) || '⁺' <= c && c <= '₎' || c == '*' || c == '′'
}

// openerOf returns the offset of the partner of the round bracket that s ends in, or -1.
func openerOf(s string) int {
	depth := 0
	for i := len(s) - 1; i >= 0; i-- {
		if s[i] == ')' {
			depth++
		} else if s[i] == '(' {
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// What it costs to end a line at a place, before the brackets around it are added.
const (
	atSpace      = 0
	betweenTerms = 1
	inProduct    = 1 << 8
	inFactor     = 2 << 8
	inScript     = 1 << 12
)

// Breaker chooses where the lines of a text end.
type Breaker struct {
	Text      string
	IsFormula bool // otherwise it is prose, which may hold formulas

	depths []int32 // of the brackets of maths around each byte; a script's count as inScript
}

// End returns where to end a line that has room up to full, or 0 if no place is better than that. It is between
// terms and within as few brackets as can be; failing that in a product, and in a script only if that fills the line.
func (b *Breaker) End(start, full int) (end int) {
	if b.depths == nil {
		b.measure()
	}
	_, size := utf8.DecodeRuneInString(b.Text[full:])
	line := b.Text[start : full+size]
	isMaths := b.IsFormula || !strings.Contains(line, "://") && (strings.ContainsFunc(line, isMathsSign) || strings.Contains(line, "("))
	least := 0
	for at := full; at > start; at-- {
		if !utf8.RuneStart(b.Text[at]) || b.Text[at] != ' ' && (!isMaths || b.Text[at-1] == ' ') {
			continue
		}
		cost := b.costAt(at) + b.depth(at)
		if cost == atSpace || b.IsFormula && cost == betweenTerms {
			return at
		}
		if end == 0 || cost < least {
			end, least = at, cost
		}
	}
	return end
}

func (b *Breaker) depth(at int) int {
	if at >= len(b.depths) {
		return 0
	}
	return int(b.depths[at])
}

func (b *Breaker) costAt(at int) int {
	before, after := b.Text[:at], b.Text[at:]
	if after[0] == ' ' {
		return b.costOfSpace(at)
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	c := firstRune(after)
	switch class := classOf(c); {
	case isSmall(c), c == '_', c == '^', previous == '_', previous == '^', unicode.In(c, unicode.M, unicode.Cf), unicode.Is(unicode.Cf, previous):
		return inScript
	case (previous == ',' || previous == ';') && !(isDigit(c) && endsInDigit(before[:len(before)-1])),
		endsFactor(previous) && (class == sum || class == separator && !strings.ContainsRune(",;:.", c) || strings.HasPrefix(after, ":=")):
		return betweenTerms
	case endsFactor(previous) && (class == product || class == bigOperator), strings.ContainsRune(closers, previous) && class == simple:
		return inProduct
	case class == simple && strings.ContainsAny(before[len(strings.TrimRightFunc(before, isSimple)):], "_^"):
		return inScript
	}
	return inFactor
}

func (b *Breaker) costOfSpace(at int) int {
	left := b.Text[strings.LastIndexAny(b.Text[:at], " \n")+1 : at]
	right := b.Text[at+1:]
	if next := strings.IndexAny(right, " \n"); next >= 0 {
		right = right[:next]
	}
	last, _ := utf8.DecodeLastRuneInString(left)
	first := firstRune(right)
	inMaths := b.IsFormula || b.depth(at) > 0
	isProduct := left != "" && right != "" && (endsFactor(last) || classOf(last) == product) && classOf(first) <= product && !isWord(left) && !isWord(right)
	switch {
	case joinsTerm(b.Text, at):
		return inProduct
	case inMaths && (strings.ContainsRune(openers, last) || strings.ContainsRune(closers+",;", first)):
		return inFactor
	case isProduct && (inMaths || b.depth(at+2) > 0) && !equationTag.MatchString(right):
		return inProduct
	case inMaths:
		return betweenTerms
	}
	return atSpace
}

var equationTag = lazyregexp.New(`^\([A-Z]?[\d.]+[a-z]?\)$`)

// measure finds the pairs of brackets that are maths. In prose, those are a script's, or hold a sign and no word.
func (b *Breaker) measure() {
	b.depths = []int32{}
	var open []int
	previous := ' '
	for i, c := range b.Text {
		if c < utf8.RuneSelf && !strings.ContainsRune("()[]{}|\n", c) {
			previous = c
			continue
		}
		isBar := strings.ContainsRune(bars, c)
		switch last := len(open) - 1; {
		case c == '\n':
			open = open[:0]
		case isBar && last >= 0 && firstRune(b.Text[open[last]:]) == c && endsFactor(previous):
			b.enclose(open[last], i)
			open = open[:last]
		case strings.ContainsRune(openers, c), isBar && !endsFactor(previous) && !strings.HasPrefix(b.Text[i+utf8.RuneLen(c):], " "):
			if len(open) < maxDepth {
				open = append(open, i)
			}
		case strings.ContainsRune(closers, c):
			for n, at := range slices.Backward(open) {
				if isPair(string(firstRune(b.Text[at:])), string(c)) {
					b.enclose(at, i)
					open = open[:n]
					break
				}
			}
		}
		previous = c
	}
}

func (b *Breaker) enclose(opener, closer int) {
	weight, held := int32(1), b.Text[opener+utf8.RuneLen(firstRune(b.Text[opener:])):closer]
	if opener > 0 && b.Text[opener] == '(' && strings.ContainsRune("_^", rune(b.Text[opener-1])) {
		weight = inScript
	} else if !b.IsFormula && (!strings.ContainsFunc(held, isMathsSign) || slices.ContainsFunc(strings.Fields(held), isWord)) {
		return
	}
	if len(b.depths) == 0 {
		b.depths = make([]int32, len(b.Text))
	}
	for i := opener + 1; i <= closer; i++ {
		b.depths[i] += weight
	}
}

func isSimple(c rune) bool { return classOf(c) == simple && !isSmall(c) }

func endsInDigit(s string) bool { return s != "" && isDigit(rune(s[len(s)-1])) }

func endsFactor(c rune) bool {
	return classOf(c) == simple && c != '_' && c != '^' || isSmall(c) || strings.ContainsRune(closers+bars, c)
}

func isMathsSign(c rune) bool {
	if c < utf8.RuneSelf {
		return strings.ContainsRune("=+^_<>|", c)
	}
	return unicode.In(c, unicode.Sm, unicode.Lm, unicode.No, unicode.Greek) || unicode.IsLetter(c) && unicode.Is(unicode.Common, c)
}

// isWord tells a word of prose from a symbol, a function or a differential.
func isWord(token string) bool {
	token = strings.Trim(token, ",;:.“”")
	isDifferential := len(token) == 2 && token[0] == 'd' && token != "do"
	return len(token) > 1 && leadingName(token) == token && !functions[token] && !isDifferential
}
