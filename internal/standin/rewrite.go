package standin

import (
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

const (
	prefixes    = `ti|au|abs|co|jr|cat|rn|id|doi|all|submittedDate`
	minuteStamp = "200601021504"
)

var (
	bracketedDates = lazyregexp.New(`submittedDate:\[([\d-]+) TO ([\d-]+)\]`)
	// A quote without a partner matches nothing here, and so is dropped.
	typedToken  = lazyregexp.New(`[()]|"[^"]*"|[^\s()"]+`)
	typedPrefix = lazyregexp.New(`^(title|` + prefixes + `):`)
)

// token is a term, or else an operator or bracket, which has no field.
type token struct{ field, text string }

func (t token) isTerm() bool         { return t.field != "" }
func (t token) is(s ...string) bool  { return !t.isTerm() && slices.Contains(s, t.text) }
func (t token) isOperator() bool     { return t.is("AND", "OR", "ANDNOT", "NOT") }
func (t token) endsAnOperand() bool  { return t.isTerm() || t.is(")") }
func (t token) opensAnOperand() bool { return t.isTerm() || t.is("(") }

// rewrite does to a query what arXiv does before parsing it: every term gets
// a field, neighbours are joined by OR, and date ranges become phrases.
func rewrite(query string) string {
	query = strings.ReplaceAll(query, "lastUpdatedDate:", "submittedDate:")
	query = bracketedDates.ReplaceAllStringFunc(query, func(match string) string {
		bounds := bracketedDates.FindStringSubmatch(match)
		return `submittedDate:"` + widen(bounds[1], "01010000") + " TO " + widenUpper(bounds[2]) + `"`
	})
	tokens := connect(assignFields(query))
	spreadUnderscores(tokens)

	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && !(tokens[i-1].is("(") && t.isTerm()) && !(tokens[i-1].isTerm() && t.is(")")) {
			b.WriteByte(' ')
		}
		if t.isTerm() {
			b.WriteString(t.field + ":")
		}
		b.WriteString(t.text)
	}
	return b.String()
}

// widen brings a bound to twelve digits, taking what it lacks from MMDDhhmm.
func widen(bound, monthToMinute string) string {
	if strings.Contains(bound, "-") || !slices.Contains([]int{4, 6, 8, 12, 14}, len(bound)) {
		return bound
	}
	if len(bound) == 14 {
		return bound[:12]
	}
	return bound + monthToMinute[len(bound)-4:]
}

func widenUpper(bound string) string {
	if month, err := time.Parse("200601", bound); err == nil {
		return month.AddDate(0, 1, 0).Add(-time.Minute).Format(minuteStamp)
	}
	return widen(bound, "12312359")
}

// assignFields splits a query. A prefix covers the next word, phrase or group.
func assignFields(query string) []token {
	var tokens []token
	groups := []string{"all"}
	field := "all"
	for _, text := range typedToken.FindAllString(query, -1) {
		if m := typedPrefix.FindStringSubmatch(text); m != nil {
			field = strings.Replace(m[1], "title", "ti", 1)
			text = text[len(m[0]):]
			if text == "" {
				continue
			}
		}
		t := token{text: text}
		switch {
		case t.is("("):
			groups = append(groups, field)
		case t.is(")"):
			groups = groups[:max(len(groups)-1, 1)]
		case !t.isOperator():
			t.field = field
		}
		tokens = append(tokens, t)
		field = groups[len(groups)-1]
	}
	return tokens
}

// connect leaves exactly one operator between operands.
func connect(tokens []token) []token {
	var out []token
	for _, t := range tokens {
		if len(out) > 0 && t.isOperator() && out[len(out)-1].isOperator() {
			out = out[:len(out)-1]
		}
		if len(out) > 0 && out[len(out)-1].endsAnOperand() {
			if t.opensAnOperand() {
				out = append(out, token{text: "OR"})
			} else if t.is("NOT") {
				t.text = "ANDNOT"
			}
		}
		out = append(out, t)
	}
	return out
}

// spreadUnderscores keeps a bug of arXiv's: in turning au:del_maestro into a
// phrase, it reads the query's first term instead of the author's.
func spreadUnderscores(tokens []token) {
	for i, t := range tokens {
		if first := tokens[0].text; t.field == "au" && strings.Contains(first, "_") {
			tokens[i].text = `"` + strings.ReplaceAll(strings.Trim(first, `"`), "_", " ") + `"`
		}
	}
}
