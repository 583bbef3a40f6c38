package document

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestTeXExpandsSimpleMacros(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		`\newcommand{\ours}{FoldKV} \ours{} is \ours, and \ours\ folds.`:                     "FoldKV is FoldKV, and FoldKV folds.",
		`\newcommand*\ours{\textsc{FoldKV}\xspace} \ours folds, as \ours's do.`:              "FoldKV folds, as FoldKV's do.",
		`\def\gain#1#2{#1$\times$ #2}It is \gain{26}{faster}, or \gain3{slower}.`:            "It is 26× faster, or 3× slower.",
		`\newcommand{\pct}[2][about]{#1 #2\%} \pct{3} or \pct[over]{4}.`:                     "about 3% or over 4%.",
		`\DeclareMathOperator*{\tr}{tr} \def\R{\mathbb{R}} Take $\tr A \in \R^2$.`:           "Take tr A ∈ ℝ².",
		`\NewDocumentCommand{\pair}{m m}{#2 and #1} \pair{a}{b}.`:                            "b and a.",
		`\def\a{Fold}\DeclareRobustCommand{\b}{\a KV} \renewcommand{\a}{Tea} \b.`:            "Tea KV.",
		`\def\a{Fold}\providecommand{\a}{Tea} \iffalse\def\a{Pot}\fi \a.`:                    "Fold.",
		`\newcommand{\strong}{\textbf} \def\loud#1{{\bf#1}} \strong{Tea} is \loud{hot}.`:     "Tea is hot. {strong Tea} {strong hot}",
		"\\newcommand{\\rev}[1]{%\n  \\textcolor{blue}{#1}% new\n}\nIt \\rev{folds\n} well.": "It folds well.",
		`\newcommand{\cut}[1]{} It folds\cut{ badly}.`:                                       "It folds.",
		`\def\eg{\emph{e.g}\onedot} Tea, \eg green.`:                                         "Tea, e.g. green. {emphasis e.g}",
		`\def\a{\ifmmode x\else y\fi} Take \a.`:                                              `Take \a.`,
		`\def\ours{FoldKV} Write \verb|\ours| or \oursx.`:                                    `Write \ours or \oursx. {literal \ours}`,
	} {
		expect.Equal(t, source, outline(read(t, "a.tex", []byte(source))), "paragraph "+want)
	}
}

func TestAMacroKeepsTheLinesAndHidesWhatItDrops(t *testing.T) {
	t.Parallel()
	d := read(t, "a.tex", []byte("\\def\\twice#1{#1\n#1}\\def\\cut#1{}\n\\twice{a\nb}\\cut{\narXiv:1512.03385}\n\nTea"))
	expect.Equal(t, "the last line", d.Blocks[len(d.Blocks)-1].Line, 7)
	expect.Note(t, d.Omitted, "1512.03385")
}

func TestMacrosThatNeverEndAreBounded(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		`\def\x{\x}`,
		`\def\x{a\x\x\x\x\x\x\x\x\x\x}`,
		`\def\x{\y\y}\def\y{\x\x}`,
		`\def\w#1{#1{#1#1#1#1}}\def\x{\w\w}`,
	} {
		got := outline(read(t, "a.tex", []byte(source+strings.Repeat(` \x`, 50)+"\n\nTea.")))
		if !strings.HasSuffix(got, "Tea.") || len(got) > 2*leastAllowance {
			t.Errorf("%s: got %d bytes", source, len(got))
		}
	}
}
