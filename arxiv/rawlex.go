package arxiv

import (
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

const (
	realPrefixes = `ti|au|abs|co|jr|cat|rn|id|doi|all|submittedDate|title|lastUpdatedDate`
	// Prefixes that people guess, and that arXiv searches for as plain text.
	guessedPrefixes = `(?i:authors?|abstract|category|categories|comments?|journal|year|date|` + realPrefixes + `)`
)

var (
	realPrefix    = lazyregexp.New(`^(` + realPrefixes + `):`)
	guessedPrefix = lazyregexp.New(`^` + guessedPrefixes + `:`)
	// "one model for all: a study" is prose, so only the first prefix may be followed by a space.
	anyPrefix   = lazyregexp.New(`^\(*(?:` + realPrefixes + `):|(?:^|[ (])` + guessedPrefixes + `:[^ ]`)
	anyOperator = lazyregexp.New(`(?:^|[ ()])(?:AND|OR|ANDNOT|NOT)(?:$|[ ()])`)
	quotedRun   = lazyregexp.New(`"[^"]*"`)
)

// isRaw reports whether text is in arXiv's own syntax. Where a phrase was asked
// for, a capitalised AND is only a word.
func isRaw(text string, phrase bool) bool {
	text = quotedRun.ReplaceAllString(text, `""`)
	return anyPrefix.MatchString(text) || !phrase && anyOperator.MatchString(text)
}

type tokenKind int

const (
	tokenEnd tokenKind = iota
	tokenOpen
	tokenClose
	tokenOperator
	tokenPrefix
	tokenWord
	tokenPhrase
	tokenRange
)

type token struct {
	kind     tokenKind
	text     string
	position int // in characters, from 1
}

// lex splits raw syntax into tokens; the last is always tokenEnd.
func (p *rawParser) lex(text string) error {
	for i := 0; i < len(text); {
		rest := text[i:]
		next := token{position: utf8.RuneCountInString(text[:i]) + 1}
		size := 1
		afterPrefix := len(p.tokens) > 0 && p.tokens[len(p.tokens)-1].kind == tokenPrefix
		switch closing := strings.IndexByte(rest[1:], '"'); {
		case rest[0] == ' ':
			i++
			continue
		case rest[0] == '(':
			next.kind = tokenOpen
		case rest[0] == ')':
			next.kind = tokenClose
		case rest[0] == '"' && closing < 0:
			p.note("The unpaired quote at position %d is ignored, so the words after it are no phrase.", next.position)
			i++
			continue
		case rest[0] == '"':
			next.kind, next.text, size = tokenPhrase, rest[1:closing+1], closing+2
		case rest[0] == '[' && afterPrefix && strings.HasSuffix(p.tokens[len(p.tokens)-1].text, "Date") && strings.Contains(rest, "]"):
			size = strings.IndexByte(rest, ']') + 1
			next.kind, next.text = tokenRange, rest[1:size-1]
		case !afterPrefix && realPrefix.MatchString(rest):
			size = strings.IndexByte(rest, ':') + 1
			next.kind, next.text = tokenPrefix, rest[:size-1]
		default:
			if size = strings.IndexAny(rest, ` ()"`); size < 0 {
				size = len(rest)
			}
			next.kind, next.text = tokenWord, rest[:size]
			if isOperator(next.text) {
				next.kind = tokenOperator
			}
		}
		if i += size; i < len(text) && text[i] == '"' && text[i-1] == '\\' || next.kind == tokenPhrase && strings.HasSuffix(next.text, `\`) {
			return syntaxError(next, `arXiv has no escape for a quote: remove the \"`)
		}
		p.tokens = append(p.tokens, next)
	}
	p.tokens = append(p.tokens, token{position: utf8.RuneCountInString(text)})
	return nil
}

func syntaxError(at token, why string) error {
	return Errorf(CodeBadQuery, "bad query at position %d: %s", at.position, why)
}
