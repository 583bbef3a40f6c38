package tex

import (
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

var verbatim = strings.NewReplacer(
	`\`, `{\textbackslash}`, "{", `{\textbraceleft}`, "}", `{\textbraceright}`,
	"~", `{\textasciitilde}`, "^", `{\textasciicircum}`, "`", "{`}",
	"#", `\#`, "$", `\$`, "%", `\%`, "&", `\&`, "_", `\_`,
	"@", "{@}", // at the start of a line it would open a BibTeX entry
)

// EscapeLines returns LaTeX from which PlainLines reads text back, apart from
// its indentation. Unlike Escape it leaves what is not ASCII as it is.
func EscapeLines(text string) string {
	return mapLines(text, func(line string) string {
		line = verbatim.Replace(words.Clean(line))
		for _, ligature := range []string{"--", "''"} {
			for strings.Contains(line, ligature) {
				line = strings.ReplaceAll(line, ligature, ligature[:1]+"{"+ligature[1:]+"}")
			}
		}
		return line
	})
}

// PlainLines is Plain for text whose lines and paragraphs matter.
func PlainLines(latex string) string { return mapLines(latex, Plain) }

func mapLines(text string, change func(string) string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = change(line)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
