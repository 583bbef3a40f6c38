package typeset

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/latexml"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/ui/internal/kit"
)

var (
	scriptStart = regexp.MustCompile(`[_^]\($`)
	plainScript = regexp.MustCompile(`[_^][a-zA-Z0-9α-ω]+|[⁺⁻₊₋ᵢⱼₖᵀᶜ²³₀₁₂]+`)
	termStart   = regexp.MustCompile(`[a-zα-ω0-9)\]²ᵢ]([+=≤≍-])`)
)

// shapeOf gives the pairs of brackets around each place in a formula, bars apart, and whether it is in a script.
func shapeOf(text string) (depth []int, inScript []bool) {
	depth, inScript = make([]int, len(text)+1), make([]bool, len(text)+1)
	var open []int
	for i, c := range text {
		switch {
		case c == '\n':
			open = nil
		case strings.ContainsRune("([{⟨⌊⌈└┌", c):
			open = append(open, i)
		case strings.ContainsRune(")]}⟩⌋⌉┘┐", c) && len(open) > 0:
			from := open[len(open)-1]
			open = open[:len(open)-1]
			for at := from + 1; at <= i; at++ {
				depth[at]++
			}
			if scriptStart.MatchString(text[max(from-1, 0) : from+1]) {
				for at := from - 1; at <= i; at++ {
					inScript[at] = true
				}
			}
		}
	}
	for _, span := range plainScript.FindAllStringIndex(text, -1) {
		for at := span[0]; at < span[1]; at++ {
			inScript[at] = true
		}
	}
	return depth, inScript
}

func expectSoundBreaks(t *testing.T, kind fulltext.Kind, text string) {
	t.Helper()
	theme := kit.NewTheme(true)
	depth, inScript := shapeOf(text)
	terms := termStart.FindAllStringSubmatchIndex(text, -1)
	for _, room := range []int{30, 44, 60, 78, 120} {
		kept := ""
		for _, row := range Rows(theme, Part{Kind: kind, Text: text}, room) {
			c := row.Cells[0]
			line, width := text[c.Start:c.End], room-c.column
			if kept += line; ansi.StringWidth(line) > width {
				t.Errorf("at %d, %q is too wide", room, line)
			}
			if c.End == len(text) || text[c.End] == '\n' {
				continue
			}
			for at := range text[c.Start:c.End] {
				if at > 0 && inScript[c.End] && !inScript[c.Start+at] && text[c.Start+at] < 0x80 {
					t.Fatalf("at %d, %q ends in a script of %s", room, line, text)
				}
			}
			for _, term := range terms {
				at := term[2]
				if kind == fulltext.Formula && c.Start < at && ansi.StringWidth(text[c.Start:at]) <= width && depth[at] < depth[c.End] &&
					!inScript[at] && !strings.ContainsAny(line, "|‖") {
					t.Fatalf("at %d, %q could have ended after %q in %s", room, line, text[c.Start:at], text)
				}
			}
		}
		expect.Equal(t, "what is kept", strings.Join(strings.Fields(kept), ""), strings.Join(strings.Fields(text), ""))
	}
}

func randomFormula(random *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"x", `\beta `, "p_i", "T^{-c}", `\pi_{\text{ref}}`}[random.IntN(5)]
	}
	forms := []string{
		`%s+%s`, `%s-%s`, `%s=%s`, `%s\leq %s`, `%s\,%s`, `\frac{%s}{%s}`, `\sum_{j\,\mid\,%s}%s`, `(%s)^{%s}`,
		`\mathbb{E}\,[%s]%s`, `f(%s,\,%s)`, `\log(%s)%s`, `\underbrace{%s}_{%s}`,
	}
	return fmt.Sprintf(forms[random.IntN(len(forms))], randomFormula(random, depth-1), randomFormula(random, random.IntN(depth)))
}

func TestRandomFormulasBreakBetweenTheirOutermostTerms(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text := tex.Display(randomFormula(random, 6))
		expectSoundBreaks(t, fulltext.Formula, text)
		expectSoundBreaks(t, fulltext.Paragraph, "It follows that "+text+" holds.")
	}
}

func TestRealFormulasBreakBetweenTheirOutermostTerms(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob(filepath.Join(testkit.Data(t, "fulltext"), "*.html.gz"))
	expect.NoError(t, err)
	formulas, ownLine := 0, false
	for _, path := range paths {
		blocks, _ := latexml.Read(testkit.Unzipped(t, path)) // one page has no article
		for _, b := range blocks {
			if b.Kind == document.Formula {
				formulas++
				ownLine = ownLine || strings.Contains(b.Text, "\nb_T(i) :=")
				expectSoundBreaks(t, fulltext.Formula, b.Text)
			}
		}
	}
	expect.Equal(t, "over a hundred formulas", formulas > 100, true)
	expect.Equal(t, "a split's second definition opens a line", ownLine, true)
}

func TestAThinSpaceIsNoPlaceToBreak(t *testing.T) {
	t.Parallel()
	term := tex.Maths(`p_i\mathbb{E}\,[n_T(i)]`)
	for _, kind := range []fulltext.Kind{fulltext.Formula, fulltext.Paragraph} {
		text := "so that a+" + term + "+b holds, and " + term + " is small"
		for room := 20; room < 60; room++ {
			whole := 0
			for _, row := range Rows(kit.NewTheme(true), Part{Kind: kind, Text: text}, room) {
				whole += strings.Count(text[row.Cells[0].Start:row.Cells[0].End], term)
			}
			expect.Equal(t, fmt.Sprint("whole terms of a ", kind, " at ", room), whole, 2)
		}
	}
}
