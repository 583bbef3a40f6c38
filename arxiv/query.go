package arxiv

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

// Window is how many of a search's results arXiv will page through.
const Window = 10_000

const (
	maxQueryChars = 2000
	maxListItems  = 50
)

// arXiv takes no open end of a range, and a fixed one keeps the request cacheable.
var (
	earliestSubmission = time.Date(1986, 1, 1, 0, 0, 0, 0, time.UTC)
	latestSubmission   = time.Date(2099, 12, 31, 23, 59, 0, 0, time.UTC)
)

// Query is a search in a person's terms. Its parts are ANDed, and at least one
// is needed. An empty option takes the first value listed.
type Query struct {
	Text       string   // plain words, a question, or arXiv's own syntax
	AnyOf      []string // synonyms, one of which must occur
	Authors    []string // people, each of whom must be an author
	Categories []string // categories or archives, one of which must apply
	Within     []string // a second such set, for a standing scope
	From, To   time.Time

	Field string // all, title or abstract
	Match string // auto, phrase, terms or keywords
	Sort  string // relevance, submitted or updated
	Order string // descending or ascending

	Offset int
	Limit  int // 10 if zero
}

// Plan checks the query and works out the requests that may answer it. The
// error has CodeBadQuery.
func (q Query) Plan() (Plan, error) {
	q.Text = words.Clean(q.Text)
	if err := q.check(); err != nil {
		return Plan{}, err
	}
	field := map[string]string{"title": "ti", "abstract": "abs"}[q.Field]
	field = cmp.Or(field, "all")
	filters, err := q.filters(field)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Filters: filters, Request: Request{
		Sort: cmp.Or(q.Sort, "relevance"), Order: cmp.Or(q.Order, "descending"),
		Offset: q.Offset, Limit: cmp.Or(q.Limit, 10),
	}}
	switch {
	case q.Text == "" && len(filters) == 0:
		return Plan{}, Errorf(CodeBadQuery, "nothing to search for: give a query, synonyms, an author, a category or a date")
	case q.Text == "":
		plan.Steps = []Step{{Strategy: StrategyPhrase, Expr: All(filters...)}}
	case isRaw(q.Text, q.Match == "phrase"):
		raw, notes, err := parseRaw(q.Text)
		if err != nil {
			return Plan{}, err
		}
		if field != "all" {
			notes = append(notes, "The field option does not apply to raw syntax; use ti: or abs: in the query.")
		}
		plan.Notes = notes
		plan.add(StrategyRaw, raw)
	default:
		if err := plan.addLadder(q.Text, field, cmp.Or(q.Match, "auto")); err != nil {
			return Plan{}, err
		}
	}
	return plan, nil
}

func (q Query) check() error {
	for _, option := range [][3]string{
		{"field", q.Field, "all, title, abstract"},
		{"match", q.Match, "auto, phrase, terms, keywords"},
		{"sort", q.Sort, "relevance, submitted, updated"},
		{"order", q.Order, "descending, ascending"},
	} {
		if option[1] != "" && !slices.Contains(strings.Split(option[2], ", "), option[1]) {
			return Errorf(CodeBadQuery, "%s cannot be %q: use one of %s", option[0], words.Shorten(option[1], 40), option[2])
		}
	}
	size := utf8.RuneCountInString(q.Text + strings.Join(q.AnyOf, "") + strings.Join(q.Authors, ""))
	switch {
	case size > maxQueryChars:
		return Errorf(CodeBadQuery, "the search has %d characters and the limit is %d: keep the words that matter", size, maxQueryChars)
	case max(len(q.AnyOf), len(q.Authors), len(q.Categories), len(q.Within)) > maxListItems:
		return Errorf(CodeBadQuery, "a search takes at most %d synonyms, authors or categories: split it", maxListItems)
	case q.Offset < 0 || q.Limit < 0:
		return Errorf(CodeBadQuery, "offset and limit cannot be negative")
	case !q.From.IsZero() && !q.To.IsZero() && q.From.After(q.To):
		return Errorf(CodeBadQuery, "from (%s) is after to (%s): swap them", q.From.Format(time.DateOnly), q.To.Format(time.DateOnly))
	}
	return nil
}

func (q Query) filters(field string) ([]Expr, error) {
	var filters, synonyms []Expr
	for _, text := range nonBlank(q.AnyOf) {
		if !hasIndexedWord(text) {
			return nil, Errorf(CodeBadQuery, "the synonym %q has no word that arXiv indexes: leave it out", text)
		}
		synonyms = append(synonyms, Phrase(field, text))
	}
	if synonyms != nil {
		filters = append(filters, Any(synonyms...))
	}
	for _, name := range nonBlank(q.Authors) {
		if len(words.Split(name)) == 0 {
			return nil, Errorf(CodeBadQuery, "the author %q has no letters: give a name such as \"Ada Lovelace\"", name)
		}
		filters = append(filters, authorExpr(name))
	}
	for _, set := range [][]string{nonBlank(q.Categories), nonBlank(q.Within)} {
		if len(set) == 0 {
			continue
		}
		categories, err := categoriesExpr(set)
		if err != nil {
			return nil, err
		}
		filters = append(filters, categories)
	}
	if !q.From.IsZero() || !q.To.IsZero() {
		filters = append(filters, submittedBetween(cmp.Or(q.From, earliestSubmission), cmp.Or(q.To, latestSubmission)))
	}
	return filters, nil
}

func nonBlank(items []string) []string {
	var kept []string
	for _, item := range items {
		if item = words.Clean(item); item != "" && !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func categoriesExpr(set []string) (Expr, error) {
	var terms []Expr
	for _, text := range set {
		name, err := ParseCategory(text)
		if err != nil {
			return Expr{}, err
		}
		terms = append(terms, Expr{Field: "cat", Value: name})
		if subjectClasses[name] != "" {
			terms = append(terms, Expr{Field: "cat", Value: name + ".*"})
		}
	}
	return Any(terms...), nil
}
