package arxiv

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
)

func TestRawSyntaxIsReadAsArxivReadsIt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`ti:cats dogs`:                       `(ti:cats OR all:dogs)`,
		`title:(cats AND "wet dogs")`:        `(ti:cats AND ti:"wet dogs")`,
		`x AND y OR z`:                       `(all:x AND (all:y OR all:z))`,
		`(x AND NOT y) OR z`:                 `((all:x ANDNOT all:y) OR all:z)`,
		`NOT cats`:                           `(NOT all:cats)`,
		`submittedDate:[202302 TO 20230301]`: `submittedDate:[202302010000 TO 202303012359]`,
	} {
		expr, _, err := parseRaw(text)
		if err != nil || expr.String() != text {
			t.Errorf("%s is sent as %s, %v", text, expr, err)
		}
		if expr.written = ""; expr.String() != want {
			t.Errorf("%s is read as %s, want %s", text, expr, want)
		}
	}
}

func TestRawSyntaxIsRefusedWithAPosition(t *testing.T) {
	t.Parallel()
	for text, position := range map[string]int{
		`ti:é AND (cats`: 10, `ti:cats) dogs`: 8, `AND cats`: 1, `cats AND`: 8, `cats AND ()`: 11, `cats AND ti:`: 10, `ti:OR`: 1,
		`ti:*ing`: 4, `ti:"a \" b"`: 4, `NOT (x OR y)`: 1, `submittedDate:[2024-01-01 TO 2025]`: 15, `submittedDate:[20230229 TO 2024]`: 15,
		strings.Repeat("(", 99) + "ti:x": maxNesting + 1,
	} {
		_, err := Query{Text: text}.Plan()
		if want := fmt.Sprintf("at position %d:", position); Unavailable(err) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want a refusal %s", text, err, want)
		}
	}
}

func TestRawSyntaxThatArxivMisreadsGetsANote(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`ti:cats dogs`: "with OR", `x AND y OR z`: "no operator precedence", `x ANDNOT y ANDNOT z`: "no operator precedence",
		`cats AND the`: "does not index", `cat:cs`: "cat:cs.*", `cat:cs.ML`: "cs.LG", `cat:cs.SY`: "eess.SY", `author:lin`: "no prefix",
		`ti:"cats`: "unpaired quote", `ti:why?`: "wildcard", `x OR NOT y`: "as ANDNOT", `ti:""`: "matches everything",
		`lastUpdatedDate:[2023 TO 2024]`: "revision date", `submittedDate:[2024 TO 2023]`: "reversed",
		`(ti:cats OR ti:dogs) AND cat:cs.LG`: "",
	} {
		plan, err := Query{Text: text}.Plan()
		if notes := strings.Join(plan.Notes, " "); err != nil || !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("%s: got %q, %v; want %q", text, notes, err, want)
		}
	}
}

func TestRawSyntaxAgreesWithArxivsOwnParser(t *testing.T) {
	t.Parallel()
	testkit.GrammarCases(t, func(t *testing.T, text, verdict, parse string) {
		expr, _, err := parseRaw(text)
		expr.written = ""
		got := expr.String()
		if strings.Contains(got, dateField) {
			got = strings.NewReplacer("[", `"`, "]", `"`).Replace(got)
		}
		switch {
		case verdict == "reject" || strings.Contains(parse, "HTTP 500"):
			if !strings.Contains(fmt.Sprint(err), "at position") {
				t.Errorf("%s fails on arXiv, but got %v", text, err)
			}
		case err != nil:
			t.Errorf("%s works on arXiv, but got %v", text, err)
		case got != parse && !strings.Contains(text, "_") && !strings.Contains(text, `""`): // those two get a note instead
			t.Errorf("%s is read as %s, and by arXiv as %s", text, got, parse)
		}
	})
}
