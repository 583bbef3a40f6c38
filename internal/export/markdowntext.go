package export

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// The last three alternatives are entities, schemes and :emoji: codes.
	markdownInline = lazyregexp.New("[\\\\`*_\\[\\]<>|~$#@]|&#?\\w+;|:/|:[\\w+-]+:")
	markdownBlock  = lazyregexp.New(`^(?:[-+=:]|\d{1,9}[.)](?: |$))`)
	// webAddress takes brackets only in pairs, and leaves out the punctuation that ends a sentence.
	webAddress = lazyregexp.New(`(?i)\b(?:(?:https?|ftp)://|www\.)(?:[.,:;!?*']*(?:[\pL\pN/#%&+=@~$_-]|\([\w.,%+-]*\)))+`)
)

// MarkdownText puts s on one line and escapes it, so that it reads as itself in
// a paragraph, heading or table cell of CommonMark or GitHub Markdown. A URL is
// left whole, and can lead only to the address that it shows.
func MarkdownText(s string) string {
	return escapeAround(s, func(address string) string {
		if strings.EqualFold(address[:4], "www.") { // an autolink needs a scheme
			return codeSpan(address)
		}
		return "<" + address + ">"
	})
}

// MarkdownLabel is MarkdownText for the text of a link, which cannot hold another.
func MarkdownLabel(s string) string { return escapeAround(s, codeSpan) }

// markdownEscape matches one escape, with what decides whether it is needed.
var markdownEscape = lazyregexp.New(`[\pL\pN](?:\\_[\pL\pN]+)+|\\\][(:]?|\\.`)

// MarkdownProse is MarkdownText for a long text that may be read as it stands. It spares the escapes
// of [12] and d_model, so it is safe only in a document that defines no links.
func MarkdownProse(s string) string {
	return markdownEscape.ReplaceAllStringFunc(MarkdownText(s), func(match string) string {
		if match[0] != '\\' || match == `\[` || match == `\]` {
			return strings.ReplaceAll(match, `\`, "")
		}
		return match
	})
}

func codeSpan(text string) string { return "`" + text + "`" }

func escapeAround(s string, setAddress func(string) string) string {
	s = words.Clean(s)
	var b strings.Builder
	done := 0
	for _, at := range webAddress.FindAllStringIndex(s, -1) {
		b.WriteString(markdownInline.ReplaceAllStringFunc(s[done:at[0]], escapePunctuation))
		b.WriteString(setAddress(s[at[0]:at[1]]))
		done = at[1]
	}
	b.WriteString(markdownInline.ReplaceAllStringFunc(s[done:], escapePunctuation))
	s = b.String()
	marker := markdownBlock.FindString(s)
	return escapePunctuation(marker) + s[len(marker):]
}

func escapePunctuation(s string) string {
	var b strings.Builder
	for _, c := range s {
		if !words.InWord(c) && c != ' ' {
			b.WriteByte('\\')
		}
		b.WriteRune(c)
	}
	return b.String()
}
