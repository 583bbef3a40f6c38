package pdfpaper

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

func bare(word string) string {
	return strings.ToLower(strings.TrimFunc(word, func(r rune) bool { return !words.InWord(r) }))
}

func vocabularyOf(lines []pdf.PlacedLine) map[string]bool {
	vocabulary := map[string]bool{}
	for _, l := range lines {
		for word := range strings.FieldsSeq(l.Text) {
			vocabulary[bare(word)] = true
		}
	}
	return vocabulary
}

// unwrapped joins lines. A hyphen at the end of one stays if the paper has the word with it elsewhere.
func (p *paper) unwrapped(lines []string) string {
	var text strings.Builder
	for i, l := range lines[:len(lines)-1] {
		end := l[strings.LastIndexByte(l, ' ')+1:]
		start, _, _ := strings.Cut(lines[i+1], " ")
		stem, hyphenated := strings.CutSuffix(end, "-")
		switch {
		case hyphenated && stem != "" && p.isOneWord(stem, start):
			text.WriteString(strings.TrimSuffix(l, "-"))
		case hyphenated && stem != "", cutAddress.MatchString(end + "\n" + start):
			text.WriteString(l)
		default:
			text.WriteString(l + " ")
		}
	}
	return text.String() + lines[len(lines)-1]
}

var cutAddress = lazyregexp.New(`https?:\n/|(?:/|arXiv:)\S*[/.]\n[\p{Ll}\d]\S*[\d/]|/\n\S*[\d/.]`)

func (p *paper) isOneWord(stem, rest string) bool {
	last, _ := utf8.DecodeLastRuneInString(stem)
	switch {
	case p.words[bare(stem+rest)]:
		return true
	case p.words[bare(stem+"-"+rest)], document.IsRealHyphen(stem + "-"):
		return false
	}
	return words.StartsLower(rest) && unicode.IsLower(last)
}
