package kit

import (
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/text/tex"
)

func TestALineNeverBreaksInsideATerm(t *testing.T) {
	const ratio = `\beta\log\frac{\pi_\theta(y_w\mid x)}{\pi_{\text{ref}}(y_w\mid x)}`
	terms := []string{tex.Maths(ratio), tex.Maths(`\beta\log Z(x)`), tex.Maths(`\sum_y\pi_{\text{ref}}(y)\exp r`), tex.Maths(`\max_{\pi_\theta}\log_2 n`)}
	formula := "r(x,y)=" + terms[0] + "+" + terms[1] + "-" + terms[2] + "≤" + terms[3]
	spaces := regexp.MustCompile(`\s`)
	for _, text := range []string{formula, "The reward is " + strings.Join(terms, " and then ") + " in all."} {
		for width := ansi.StringWidth(terms[0]) + 1; width < 100; width++ {
			var lines []string
			for _, r := range LineRanges(text, width) {
				if lines = append(lines, text[r[0]:r[1]]); ansi.StringWidth(text[r[0]:r[1]]) > width {
					t.Errorf("at %d, too wide: %q", width, lines)
				}
			}
			wrapped := strings.Join(lines, "\n")
			for _, term := range terms {
				if !strings.Contains(wrapped, term) || spaces.ReplaceAllString(wrapped, "") != spaces.ReplaceAllString(text, "") {
					t.Fatalf("at %d, %s is broken:\n%s", width, term, wrapped)
				}
			}
		}
	}
}
