package document

import (
	"strings"
	"testing"
)

func TestTeXLeavesOutWhatIsSwitchedOff(t *testing.T) {
	t.Parallel()
	const on, off = "arXiv:1512.03385", "arXiv:2413.00001"
	for _, source := range []string{
		"\\if 0\nOFF\n\\fi ON",
		"\\if0 OFF \\fi ON",
		"\\if0% old\nOFF \\fi ON",
		`\ifnum 0=1 OFF \else ON \fi`,
		`\ifnum1>0 ON \else OFF \fi`,
		`\if11 ON \else OFF \fi`,
		`\iftrue \ifdraft a \else ON \fi \else OFF \fi`,
		`\iffalse \ifx\a\b a \else b \fi OFF \else ON \fi`,
		"\\iffalse \\figurename $a \\iff b$ \\ifthenelse{a}{b}{c} % \\fi\nOFF \\fi ON",
		`\iffalse \newif\ifdraft OFF \fi ON`,
		`\let\ifdraft\iffalse ON \iffalse OFF \fi`,
		`\if0\blind ON \fi \iffalse OFF \fi`,
		`\begin{document} ON \end{document} OFF`,
		`\verb|\end{document}| ON \end {document} OFF`,
	} {
		d := read(t, "a.tex", []byte(strings.NewReplacer("ON", on, "OFF", off).Replace(`\section{A} `+source)))
		if got := outline(d); !strings.Contains(got, on) || strings.Contains(got, off) || !strings.Contains(strings.Join(d.Omitted, " "), off) {
			t.Errorf("%s: got %s, without %q", source, got, d.Omitted)
		}
	}
}
