package tex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// prose handles what is special outside maths, and reports whether it did.
func (r *reader) prose() bool {
	switch r.text[r.pos] {
	case '~':
		r.tie()
	case '-':
		r.dashes()
	case '`', '\'':
		r.quotes()
	case '"':
		r.quoted = false
		return false
	case 'h', 'w':
		return r.bareAddress()
	default:
		return false
	}
	return true
}

// tie tells the space in "Fig.~3" from "(~5x)", "3~5" and "a/~b".
func (r *reader) tie() {
	before, after := r.last(), r.peek(1)
	joins := words.InWord(before) || strings.ContainsRune(".,;)]}%", before) || before >= utf8.RuneSelf && !unicode.IsPunct(before)
	if joins && after != 0 && !(isDigit(after) && (isDigit(before) || before == '%')) || strings.HasPrefix(r.rest(), `~\cite`) {
		r.replace(1, " ")
		return
	}
	r.copy(1)
}

func (r *reader) repeats() int {
	return len(r.rest()) - len(strings.TrimLeft(r.rest(), r.rest()[:1]))
}

// dashes leaves alone rules, arrows such as "-->" and options such as "--help".
func (r *reader) dashes() {
	n := r.repeats()
	before, after := r.last(), r.peek(n)
	switch {
	case before == '<' || after == '>':
		r.copy(n)
	case n == 3:
		r.replace(n, "—")
	case n == 2 && !((before == ' ' || before == 0) && isLetter(after)):
		r.replace(n, "–")
	default:
		r.copy(n)
	}
}

// quotes converts only pairs: a lone backtick may mark code, and two
// apostrophes that close nothing may be primes.
func (r *reader) quotes() {
	n, opening := r.repeats(), r.peek(0) == '`'
	switch {
	case n == 2 && r.quoted && (!opening || r.last() != ' '):
		r.quoted = false
		r.replace(n, "”")
	case n == 2 && opening:
		r.quoted = true
		r.replace(n, "“")
	default:
		r.copy(n)
	}
}

// bareAddress copies a URL, in which ~, -- and $ mean themselves.
func (r *reader) bareAddress() bool {
	rest := r.rest()
	if !strings.HasPrefix(rest, "http://") && !strings.HasPrefix(rest, "https://") && !strings.HasPrefix(rest, "www.") {
		return false
	}
	n := 0
	for n < len(rest) && !strings.ContainsRune(" {}'", rune(rest[n])) {
		if rest[n] == '\\' && !strings.ContainsRune("_%#&", r.peek(n+1)) {
			break
		}
		n++
	}
	r.replace(n, addressEscapes.Replace(rest[:n]))
	return true
}

var addressEscapes = strings.NewReplacer(`\_`, "_", `\%`, "%", `\#`, "#", `\&`, "&", `\~{}`, "~", `\~`, "~",
	`\textasciitilde{}`, "~", `{\_}`, "_", "$.$", ".")

func (r *reader) group() {
	from, to, ok := r.braced()
	switch {
	case !ok && r.purpose == forComparing:
		r.pos++
	case !ok:
		r.copy(1)
	case r.math:
		r.mathGroup(from, to)
	case r.purpose == forComparing || r.isBody || r.onlyGroups(r.text[from:to]):
		r.write(r.inner(from, to, false))
	default:
		r.write("{" + r.inner(from, to, false) + "}")
	}
}

// onlyGroups tells the braces of {\em a}, {\H o}, {B}ayes and 1{,}000 from
// those of a set.
func (r *reader) onlyGroups(body string) bool {
	if utf8.RuneCountInString(body) == 1 {
		return body == "," || len(body) > 1 || words.InWord(r.last()) || words.InWord(r.peek(0))
	}
	body = strings.TrimSpace(body)
	if !strings.HasPrefix(body, `\`) {
		return false
	}
	name := commandAt(body)
	if _, isSymbol := symbols[name]; isSymbol || functions[name] {
		return len(body) == len(name)+1
	}
	return switches[name] || wrappers[name] || textAccents[name] != 0 || name == "color" || name == "url" || name == "href"
}

// maxFormulaBytes bounds the search for the end of maths.
const maxFormulaBytes = 1000

// formula converts the maths that starts here, and reports whether any does.
// Spans are found one at a time, so that a price cannot put later ones out of step.
func (r *reader) formula() bool {
	window := r.text[r.pos:min(r.end, r.pos+maxFormulaBytes)]
	closer := words.MathCloser(window)
	if closer == "" {
		return false
	}
	width := len(closer)
	end := width
	for end < len(window) && !strings.HasPrefix(window[end:], closer) {
		if window[end] == '\\' {
			end++
		} else if closed, ok := r.closers[r.pos+end]; ok && closed-r.pos < len(window) {
			end = closed - r.pos // $\textbf{2$\times$}$ is one formula
		}
		end++
	}
	if end >= len(window) {
		return false
	}
	spans := words.MathSpans(window[:min(len(window), end+width+1)])
	body := window[width:end]
	if len(spans) == 0 || spans[0][0] != 0 || closer[0] == '$' && r.isMoney(body, r.peek(end+width)) {
		return false
	}
	from := r.pos + width
	r.pos += end + width
	if r.purpose == forLaTeX {
		if maths, ok := portableMath(body); ok {
			r.write(mathMark + maths + mathMark)
			return true
		}
	}
	r.write(r.inner(from, from+len(body), true))
	return true
}

var (
	mathSigns = lazyregexp.New(`[\^_=]|\\[^%&$]`)
	twoWords  = lazyregexp.New(`\pL{2},? \pL{2}`)
)

// isMoney reports whether body is the prose between two dollar signs that are
// not a pair, as in "$5 a day or US$9" and "from 5$ to 10$".
func (r *reader) isMoney(body string, after rune) bool {
	first, last := rune(body[0]), rune(body[len(body)-1])
	switch {
	case mathSigns.MatchString(body):
		betweenAmounts := isDigit(first) && (last == ' ' || last == '(')
		readsAsProse := twoWords.MatchString(body) && !strings.ContainsAny(body, `^_=`)
		return betweenAmounts && readsAsProse && after != ' ' && after != 0
	case isDigit(r.last()) && strings.ContainsRune(" ,./)", first) && strings.ContainsFunc(body, unicode.IsLetter):
		return true
	case isDigit(first) && (last == ' ' && words.InWord(after) || isDigit(after) && strings.Contains(body, " ")):
		return true
	}
	return twoWords.MatchString(body) && (isDigit(first) || first == ' ' || last == ' ' || strings.Count(body, " ") > 5)
}
