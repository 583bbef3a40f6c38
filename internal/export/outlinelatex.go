package export

import (
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

// latexOutline is a whole document, which needs no package.
type latexOutline struct{ blocks []string }

func (l *latexOutline) heading(level int, text string) {
	l.blocks = append(l.blocks, `\`+strings.Repeat("sub", level-1)+"section*{"+latexText(text)+"}")
}

// latexName matches a key or a path that LaTeX passes on to BibTeX as it is.
var latexName = lazyregexp.New(`^[^\s\\{}%#~^,"]+$`)

func (l *latexOutline) citation(byline, key string) {
	cited := latexText("[" + key + "]")
	if latexName.MatchString(key) {
		if strings.ContainsFunc(key, func(c rune) bool { return c > unicode.MaxASCII }) { // LaTeX would try to typeset it
			key = `\detokenize{` + key + "}"
		}
		cited = `\cite{` + key + "}"
	}
	l.blocks = append(l.blocks, strings.TrimPrefix(latexText(byline)+"~"+cited, "~"))
}

func (l *latexOutline) paragraph(text string) { l.blocks = append(l.blocks, latexText(text)) }

func (l *latexOutline) quotation(lines []quotedLine) {
	var quoted []string
	for _, line := range lines {
		text := latexText(line.text)
		if line.isCode {
			text = `\texttt{` + text + "}"
		}
		quoted = append(quoted, text)
	}
	l.blocks = append(l.blocks, "\\begin{quote}\n"+strings.Join(quoted, "\n\n")+"\n\\end{quote}")
}

func (l *latexOutline) document(o OutlineOptions) []byte {
	body := strings.Join(l.blocks, "\n\n") + "\n"
	if latexName.MatchString(o.Bibliography) {
		body += "\n\\bibliographystyle{plain}\n\\bibliography{" + strings.TrimSuffix(o.Bibliography, ".bib") + "}\n"
	}
	lines := slices.Concat([]string{`\documentclass{article}`}, tex.Preamble(body), []string{`\begin{document}`, "", body, `\end{document}`, ""})
	return []byte(strings.Join(lines, "\n"))
}

// latexText escapes text, and breaks it into lines, since TeX cannot read a line of any length.
func latexText(text string) string {
	const width, longestWord = 100, 500
	var b strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		var pieces []string
		for piece := range slices.Chunk([]rune(word), longestWord) {
			pieces = append(pieces, tex.Escape(string(piece)))
		}
		word = strings.Join(pieces, " ")
		switch {
		case word == "":
			continue
		case column > 0 && column+len(word) >= width:
			b.WriteString("\n")
			column = 0
		case column > 0:
			b.WriteString(" ")
		}
		b.WriteString(strings.Join(pieces, "%\n"))
		column += len(word) + 1
	}
	return b.String()
}
