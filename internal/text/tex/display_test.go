package tex

import (
	"strings"
	"testing"
)

func TestMathsLeavesNoCommand(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"\\alpha_{1}+%\n\\beta^{2}":                             "α₁+β²",
		`f=\begin{cases}1,&x>0\\ 0,&\text{else}\end{cases}`:     "f={1, x>0; 0, else}",
		`\begin{pmatrix}a&b\\ c&d\\ \end{pmatrix}`:              "(a, b; c, d)",
		`\left[\begin{array}[]{cc}1&0\end{array}\right]`:        "[1, 0]",
		`\begin{split}a&=b\\ &=c\end{split}`:                    "a =b =c",
		`\underbrace{a+b}_{\text{cost of $x$}}+c`:               "└a+b┘_(“cost of x”)+c",
		`a\underbrace{e^{-x}}_{o(1)}b`:                          "a└e⁻ˣ┘_(“o(1)”)b",
		`\frac{\overbrace{a+b} ^{2}}{\underbrace{c+d}}`:         "┌a+b┐^(“2”)/└c+d┘",
		`{\color[rgb]{1,0,0}\pgfsys@color@rgb@fill{1}{0}{0}n}k`: "nk",
		`1\phantom{00}2\label{eq:a}`:                            "12",
		`\pazocal{U}`:                                           "𝒰",
		`\widehat{xy}`:                                          "hat(xy)",
		`\Tr{A}+\rank B`:                                        "Tr(A)+rank B",
		strings.Repeat(`x+`, 600) + `\pi`:                       strings.Repeat(`x+`, 600) + "π",
	} {
		if got := Maths(source); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestSeparateRowsOfADisplayEachHaveALine(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		`\begin{split}a&=b\\ &=c\\ d&=e\\ \end{split}`:   "a =b =c\nd =e",
		`\begin{aligned}a&=b,\\ c&=d+\\ &e\end{aligned}`: "a =b,\nc =d+ e",
		`\begin{pmatrix}a\\ b\end{pmatrix}`:              "(a; b)",
		`\sum_{\substack{q\\ b}}x`:                       "∑_(q; b)x",
	} {
		if got := Display(source); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func FuzzMaths(f *testing.F) {
	f.Add(`\begin{cases}\underbrace{a}_\\[2pt]&\end`)
	f.Add(`\rule{`)
	f.Fuzz(func(t *testing.T, source string) {
		if got := Maths(source); strings.ContainsAny(got, "\n\x1b") {
			t.Errorf("got %q", got)
		}
	})
}
