package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/judge"
)

// verificationSoFar shows verdicts on stderr while a check goes on, so that stdout is the same however long
// it takes. A terminal has them above the progress line, until the report replaces them. A log gets each once.
func (p *printer) verificationSoFar() func(verify.Result) {
	start := time.Now()
	return func(v verify.Result) {
		groups := v.InOrder()
		total := len(groups)
		groups = slices.DeleteFunc(groups, func(g verify.Group) bool { return g[0].Status == judge.Unchecked })
		slices.SortStableFunc(groups, func(a, b verify.Group) int { return int(b[0].Severity() - a[0].Severity()) })
		var lines []string
		var logged []logLine
		for _, g := range groups {
			line := p.paperHeading(g)
			lines = append(lines, line)
			logged = append(logged, logLine{key: fmt.Sprint(g[0].Place, g[0].Handle(), g[0].Severity()), text: "so far: " + line})
		}
		if !isTerminal(p.stderr) {
			p.logAfter(start.Add(progress.Noticeable), logged...)
			return
		}
		count := words.Number(len(groups)) + " of " + words.Count(total, "paper") + " judged so far. Ctrl+C stops, and keeps them."
		p.showAboveStatus(append(lines, faint.Render(count)))
	}
}
