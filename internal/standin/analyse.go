package standin

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// analysis is the way a field turns text into words.
type analysis int

const (
	stemmed analysis = iota // case-blind English, without stop words
	plain                   // the same, unstemmed
	names                   // case- and accent-blind; a name's words share one position
	whole                   // the value is the only word
)

var texAccent = lazyregexp.New(`\\['"^~=.` + "`" + `]|\\[cuvHkr][ {]|[\\{}]`)

// words yields the indexed words of text with their positions. Stop words take
// up a position, so that a phrase may hold them.
func (a analysis) words(text string, wildcards bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if a == whole {
			yield(0, text)
			return
		}
		position := 0
		for word := range split(a.normalise(text), wildcards) {
			if (a == names || !words.IsUnindexed(word)) && !yield(position, word) {
				return
			}
			if a != names {
				position++
			}
		}
	}
}

func (a analysis) normalise(text string) string {
	if a != names {
		return strings.ToLower(text)
	}
	if strings.Contains(text, `\`) {
		text = texAccent.ReplaceAllString(text, "")
	}
	return words.Fold(text)
}

// root is what two words must share to match.
func (a analysis) root(word string) string {
	if a == stemmed {
		return words.Stem(word)
	}
	return word
}

// split yields runs of letters and digits, without possessive endings. Scripts
// written without spaces yield a word for each character.
func split(text string, wildcards bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		emit := func(end int) bool {
			word, before := text[start:end], text[:start]
			possessive := word == "s" && (strings.HasSuffix(before, "'") || strings.HasSuffix(before, "’"))
			return word == "" || possessive || yield(word)
		}
		for i, r := range text {
			if 'a' <= r && r <= 'z' || wildcards && (r == '*' || r == '?') {
				continue
			}
			alone := r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana)
			if !alone && words.InWord(r) {
				continue
			}
			if !emit(i) {
				return
			}
			_, size := utf8.DecodeRuneInString(text[i:])
			start = i + size
			if alone && !yield(text[i:start]) {
				return
			}
		}
		emit(len(text))
	}
}

func hasWildcard(word string) bool { return strings.ContainsAny(word, "*?") }

// globMatcher returns a test for the words that fit pattern, in which * stands
// for any characters and ? for exactly one.
func globMatcher(pattern string) func(string) bool {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "\ufffd"))
	re, err := regexp.Compile("^" + strings.NewReplacer(`\\`, `\\`, `\*`, ".*", `\?`, ".").Replace(quoted) + "$")
	prefix := pattern[:strings.IndexAny(pattern, "*?")]
	return func(word string) bool { return err == nil && strings.HasPrefix(word, prefix) && re.MatchString(word) }
}
