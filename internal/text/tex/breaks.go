package tex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// JoinsTerm reports whether the space at an offset of printed text is within a term, as both are in "β log x".
func JoinsTerm(text string, at int) bool {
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

// BreakBetweenTerms returns where to end a line that has no free space, or 0 if it is no formula or is all one term.
// That is before a sign or a relation, or after a comma, within as few brackets as can be; failing those, at a product.
func BreakBetweenTerms(line string) (at int) {
	const weight = 100 // of a product or a script, in brackets
	if strings.Contains(line, "://") || !strings.ContainsFunc(line, func(c rune) bool { return c >= utf8.RuneSelf || strings.ContainsRune("(=+^", c) }) {
		return 0
	}
	depth, least := 0, 0
	var opened []int
	previous := '('
	for i, c := range line {
		cost, isBreak := depth, false
		endsFactor := classOf(previous) == simple && previous != '_' && previous != '^' || previous == '*' || strings.ContainsRune(closers+bars, previous)
		switch class := classOf(c); {
		case previous == ',' || previous == ';':
			isBreak = !isDigit(c)
		case class == sum, class == separator && !strings.ContainsRune(",;:.", c):
			isBreak = endsFactor
		case class == product && c != '*', strings.ContainsRune(closers, previous) && class == simple && !isSmall(c) && c != '_' && c != '^':
			cost, isBreak = depth+weight, endsFactor
		}
		if isBreak && (at == 0 || cost <= least) {
			at, least = i, cost
		}
		if strings.ContainsRune(openers, c) {
			opened = append(opened, depth)
			if depth++; previous == '_' || previous == '^' {
				depth += 2 * weight
			}
		} else if strings.ContainsRune(closers, c) && len(opened) > 0 {
			depth, opened = opened[len(opened)-1], opened[:len(opened)-1]
		} else if strings.ContainsRune(closers, c) {
			depth--
		}
		previous = c
	}
	return at
}
