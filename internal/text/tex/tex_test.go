package tex

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

var conversions = [][2]string{
	{`Erd{\H o}s, G\"{o}del, Fran\c cois, Mu{\ss}ler, Stanis\l aw`, "Erdős, Gödel, François, Mußler, Stanisław"},
	{`Mart\'{\i}n, Mart\'\i n, Nguy\~{\^e}n, Koš{č}ević, {B}ayes`, "Martín, Martín, Nguyễn, Koščević, Bayes"},
	{`Pawe\l Kowalski at 5000 \AA and`, "Paweł Kowalski at 5000 Å and"},
	{`$O(\sqrt{T \log T})$ with $\alpha \leq 1$`, "O(√(T log T)) with α ≤ 1"},
	{`$a*b*c$`, "a*b*c"},
	{`$3\times 3$, $x\in X$, $5\,\mu m$, $\Lambda$CDM, \alpha decay`, "3×3, x∈X, 5 μm, ΛCDM, α decay"},
	{`$n\log\log n$, $\log{n}$, $\max\{a,b\}$, $\log_2 n$`, "n log log n, log n, max{a,b}, log₂ n"},
	{`$\frac12$, $\frac{a+b}{2n}$, $\frac{1}{2}x$, $2\frac{1}{3}$, $\frac{1}{\sqrt{n}}$`, "1/2, (a+b)/(2n), (1/2)x, 2(1/3), 1/√n"},
	{`$\sqrt{n}$, $\sqrt{n}d$, $\sqrt[3]{x}$, $\sqrt[n]{x^2}$`, "√n, √(n)d, ∛x, ⁿ√(x²)"},
	{`$x^2_i$, $10^{-3}$, $90^\circ$, $A^\top$, $f^*$, H$_2$O`, "x²ᵢ, 10⁻³, 90°, Aᵀ, f*, H₂O"},
	{`$n^{1/3}$, $T_{\rm eff}$, $\ell_\infty$, $x_by$`, "n^(1/3), T_eff, ℓ_∞, x_b y"},
	{`10^{-3} and M_{\odot}`, "10⁻³ and M_{⊙}"},
	{`$\mathbb{R}^d$, $\mathbb E$, $\mathcal{O}(1)$, ${\cal L}$, $\mathfrak{g}$`, "ℝᵈ, 𝔼, 𝒪(1), ℒ, 𝔤"},
	{`$\tilde{O}$, $\hat{\theta}$, $\widehat{a+b}$, $a \not= b$`, "Õ, θ̂, \\widehat{a+b}, a ≠ b"},
	{`\(\left\langle x \right\rangle\) \[\binom{n}{2}\] $$a \to b$$`, "⟨x ⟩ (n choose 2) a → b"},
	{`\textbf{A \emph{$\beta$}} {\em b} {\bf c}d \textcolor{red}{e} $\text{if } x$`, "A β b cd e if x"},
	{`\url{https://a.org/~b/c\_d--e}`, "https://a.org/~b/c_d--e"},
	{`\href{https://a.org}{code}, \href{https://a.org}{a.org}`, "code (https://a.org), https://a.org"},
	{`5\% \& a\_b \#1 \$2 \{c\} 1{,}000`, "5% & a_b #1 $2 {c} 1,000"},
	{`Fig.~3 by Li et al.~\cite[p.~2]{li}\footnote{Ours.}`, "Fig. 3 by Li et al. [li, p. 2] (Ours.)"},
	{"pages 1--5---see ``this'' -- now", "pages 1–5—see “this” – now"},
	{`$5 per task with $\alpha$ fixed`, "$5 per task with α fixed"},
	{`$2$ or $3$, $1-2$, $2n$, $5\%$`, "2 or 3, 1-2, 2n, 5%"},
	{`so \begin{equation*} x_n \in \R \end{equation*} holds`, "so xₙ ∈ ℝ holds"},
	{`$\textbf{80$\times$ less}$ at 360{\deg}`, "80× less at 360°"},
	{`Jos\' e knows users\' needs`, "José knows users' needs"},
	{`a\unicode{x2013}b \unicode{233}`, "a–b é"},
	{`\method{} and \foo{\alpha}{b} $\bar\baz{x}$`, `\method{} and \foo{α}{b} \bar{\baz{x}}`},
	{"a\n\tb\x1b[0m\u202e", "a b[0m"},
}

var survivors = []string{
	"", "<mask>", "100%", "snake_case and x^2", "{a, b} and {c} and {}", "日本語",
	"$5 and $10", "$5-$10", "$5 a day or US$9", "from 5$ to 10$", "$0.50 per query, or a few $ a day", "a lone $",
	"~5x, (~5x), 3~5 and by ~20%", "https://a.org/~b/c--d?e=$f&g=$h", "--help, a --> b, ----", "`code`, f''(x)",
	`\input{a}`, `\unicode{x1B}`, `\unicode{xD800}`, `\frac{a}`, `\sqrt`, `\textbf{open`, "a } b {", `\`, `C:\d 5`, `a \b bold word`, `\'`,
}

func TestToUnicode(t *testing.T) {
	t.Parallel()
	for _, c := range conversions {
		if got := ToUnicode(c[0]); got != c[1] {
			t.Errorf("ToUnicode(%#q)\n got %#q\nwant %#q", c[0], got, c[1])
		}
	}
	for _, s := range survivors {
		if got := ToUnicode(s); got != s {
			t.Errorf("ToUnicode(%#q) = %#q, want it unchanged", s, got)
		}
	}
}

func TestPlain(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{`{{BERT}}: {P}re-training`, "BERT: Pre-training"},
		{"A.~Author.\n\\newblock {\\em Title}, \\emph {Venue}", "A. Author. Title, Venue"},
		{`\bibinfo {title} {Deep {N}ets}\BibitemShut {NoStop}`, "Deep Nets"},
		{"\\bibfield{author}{%\n  \\bibnamefont {Li}} 100%\nsure", "Li 100% sure"},
		{`Don\textquotesingle t, it{\textquotesingle}s, 1\textendash{}2`, "Don't, it's, 1–2"},
		{`\ensuremath{\alpha}-{\ensuremath {\beta ^2}}`, "α-β²"},
		{`\foo{bar} \{kept\} {open`, `\foo bar {kept} open`},
		{`\href {https://a.org} {Title}`, "Title (https://a.org)"},
	} {
		if got := Plain(c[0]); got != c[1] {
			t.Errorf("Plain(%#q)\n got %#q\nwant %#q", c[0], got, c[1])
		}
	}
}

func TestSpellingsOfOneTitleAgree(t *testing.T) {
	t.Parallel()
	for _, group := range [][]string{
		{`$\alpha$-nets`, "α-nets", `{$\alpha$}-{N}ets`, `\ensuremath{\alpha}-nets`, `{\textalpha}-nets`},
		{`$\epsilon$ in $\mathbb{R}^2$`, `$\varepsilon$ in R$^{2}$`, "ε in ℝ²", "ε in R2"},
		{`$\Lambda CDM$`, `$\Lambda$CDM`, "ΛCDM"},
		{`Erd\H{o}s--R\'enyi`, "Erdős–Rényi", "Erdos-Renyi"},
	} {
		want := words.Split(Plain(group[0]))
		for _, s := range group[1:] {
			if got := words.Split(Plain(s)); !slices.Equal(got, want) {
				t.Errorf("%#q gives %q, but %#q gives %q", s, got, group[0], want)
			}
		}
	}
}

func TestPortable(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{`Q&A at 100% accuracy, 5\% off`, `Q\&A at 100\% accuracy, 5\% off`},
		{`$\Sigma$, \Sigma, Σ`, `$\Sigma$, $\Sigma$, $\Sigma$`},
		{`$O(\sqrt{T \log T})$ in $\mathbb R^d$`, `$O(\sqrt{T \log T})$ in $\mathbb{R}^d$`},
		{`$\text{a b}^2^3 \{x\}$`, `$\textrm{a b}^2{}^3 \lbrace x\rbrace$`},
		{`\input{a}`, `{\textbackslash}input{\textbraceleft}a{\textbraceright}`},
		{`$\alpha+\foo$`, `$\alpha$+{\textbackslash}foo`},
		{`Erd\H os, Dvořák, Łukasz, Пётр`, `Erd{\H{o}}s, Dvo{\v{r}}{\'a}k, {\L}ukasz, Petr`},
		{`x²³ ≤ 5° "中"`, "x$^{23}$ $\\leq$ 5$^{\\circ}$ ``{\\unicode{x4E2D}}''"},
	} {
		if got := Portable(c[0]); got != c[1] {
			t.Errorf("Portable(%#q)\n got %#q\nwant %#q", c[0], got, c[1])
		}
	}
}

func TestPreambleDefinesOnlyWhatIsUsed(t *testing.T) {
	t.Parallel()
	if got := Preamble(Portable(`$\kappa$ é \unicode`)); len(got) != 0 {
		t.Errorf("got %q, want nothing", got)
	}
	if got := Preamble(Portable(`ℝ $\mathbb{N}$ 中`)); len(got) != 2 {
		t.Errorf("got %q, want mathbb and unicode", got)
	}
}

func TestSymbolListsStayInStep(t *testing.T) {
	t.Parallel()
	for name, text := range symbols {
		if name != commandAt(`\`+name) || len(text) > 8 {
			t.Errorf("%q stands for %q", name, text)
		}
	}
}

// BenchmarkRepetitiveInput shows any unit whose cost grows faster than the text.
func BenchmarkRepetitiveInput(b *testing.B) {
	const size = 100_000
	for _, unit := range []string{"{", `\frac`, `\hat`, `\sqrt[`, `\(`, "$1 ", "$a$", "^{", `\'`, "-", "http://", `\x{`, `\cite[`, "a~"} {
		s := strings.Repeat(unit, size/len(unit))
		s += strings.Repeat("}", strings.Count(s, "{"))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				ToUnicode(s)
				Portable(s)
			}
		})
	}
}

func FuzzConvert(f *testing.F) {
	for _, c := range conversions {
		f.Add(c[0])
	}
	for _, s := range survivors {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, got := range []string{ToUnicode(s), Plain(s), Portable(s), Escape(s)} {
			if !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) {
				t.Fatalf("%q gave %q", s, got)
			}
		}
		for _, latex := range []string{Portable(s), Escape(s)} {
			depth := 0
			for _, c := range latex {
				depth += strings.Count(string(c), "{") - strings.Count(string(c), "}")
				if depth < 0 || c >= utf8.RuneSelf {
					t.Fatalf("%q gave %q", s, latex)
				}
			}
			if depth != 0 {
				t.Fatalf("%q gave unbalanced %q", s, latex)
			}
		}
	})
}
