package standin

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// texAuthors joins names and spells their accents in TeX, as the daily feeds
// and the arXivRaw format do.
func texAuthors(authors []string) string {
	var b strings.Builder
	for _, r := range norm.NFC.String(strings.Join(authors, ", ")) {
		b.WriteString(texLetter(r))
	}
	return b.String()
}

var texLetters = map[rune]string{'ø': `{\o}`, 'Ø': `{\O}`, 'ł': `{\l}`, 'Ł': `{\L}`, 'ß': `{\ss}`}

func texLetter(r rune) string {
	const (
		marks    = "\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u0306\u030a\u030b\u030c\u0327\u0328"
		commands = "`'^~=.\"urHvck"
	)
	if command, ok := texLetters[r]; ok {
		return command
	}
	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) != 2 || parts[0] >= utf8.RuneSelf || !strings.ContainsRune(marks, parts[1]) {
		return string(r)
	}
	at := utf8.RuneCountInString(marks[:strings.IndexRune(marks, parts[1])])
	command, letter := commands[at:at+1], string(parts[0])
	if strings.Contains("urHvck", command) {
		letter = "{" + letter + "}"
	}
	return `\` + command + letter
}
