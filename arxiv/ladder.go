package arxiv

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Strategy says how a search's text was matched.
type Strategy string

// Plain text is tried by the first three in turn.
const (
	StrategyPhrase   Strategy = "phrase"   // the words, in order
	StrategyTerms    Strategy = "terms"    // every content word
	StrategyKeywords Strategy = "keywords" // the same, without generic research words
	StrategyRaw      Strategy = "raw"      // arXiv's own syntax, as written
)

// Relaxed reports whether matches are approximate.
func (s Strategy) Relaxed() bool { return s != StrategyPhrase && s != StrategyRaw }

// Step is one way to ask.
type Step struct {
	Strategy Strategy
	Expr     Expr

	question string // the phrase that Expr also tries
}

// Plan is a checked query: the steps to try, strictest first.
type Plan struct {
	Steps   []Step
	Filters []Expr   // what every step requires besides the text
	Notes   []string // where arXiv would read raw syntax otherwise than it looks
	Request Request  // the page that was asked for, without an expression
}

// Request asks for one page of one expression. Sort and Order are as in Query.
type Request struct {
	Expr          Expr
	Sort, Order   string
	Offset, Limit int
	// Provisional says that a looser request follows if this one has no hits, so
	// that an empty answer need not be confirmed, and is no proof of absence.
	Provisional bool
}

// Page is a run of results and the number of all of them.
type Page struct {
	Total  int
	Papers []Paper
}

// Result is a page, with the request and the strategy that gave it.
type Result struct {
	Page
	Request  Request
	Strategy Strategy
	Notes    []string
}

// Run tries the steps until one has hits. It goes by the total and not by the
// page, so that every page of a search comes from the same step. A page that
// is not in the date order asked for is sorted, with a note.
func (p Plan) Run(ctx context.Context, fetch func(context.Context, Request) (Page, error)) (Result, error) {
	result := Result{Request: p.Request, Notes: slices.Clone(p.Notes)}
	for i, step := range p.Steps {
		result.Request.Expr, result.Strategy = step.Expr, step.Strategy
		result.Request.Provisional = i < len(p.Steps)-1
		var err error
		if result.Page, err = fetch(ctx, result.Request); err != nil {
			return Result{}, err
		}
		if result.Total > 0 {
			if step.question != "" && result.Total == len(result.Papers) && allContain(result.Papers, step.question) {
				result.Strategy = StrategyPhrase
			}
			break
		}
	}
	if putInOrder(result.Papers, result.Request) {
		result.Notes = append(result.Notes, unsortedNote)
	}
	return result, nil
}

func allContain(papers []Paper, phrase string) bool {
	return !slices.ContainsFunc(papers, func(p Paper) bool {
		return !strings.Contains(words.Spaced(p.Title+" "+p.Abstract), words.Spaced(phrase))
	})
}

// add appends a step, unless it would repeat a request.
func (p *Plan) add(strategy Strategy, text Expr) {
	expr := All(append([]Expr{text}, p.Filters...)...)
	if !slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Expr.String() == expr.String() }) {
		p.Steps = append(p.Steps, Step{Strategy: strategy, Expr: expr})
	}
}

func (p *Plan) addLadder(text, field, match string) error {
	if !hasIndexedWord(text) {
		return Errorf(CodeBadQuery, "%q has no word that arXiv indexes: add a more telling one", words.Shorten(text, 80))
	}
	text = strings.NewReplacer(`\"`, "", "“", `"`, "”", `"`, "’", "'").Replace(text)
	p.noteDroppedSigns(text)
	phrase := Phrase(field, strings.TrimRight(text, "?!.？ "))
	terms := termsOf(text, field, words.IsFunction)
	if len(terms) == 0 {
		terms = termsOf(text, field, words.IsUnindexed)
	}
	keywords := termsOf(text, field, func(w string) bool { return words.IsFunction(w) || words.IsGeneric(w) })
	if len(keywords) == 0 {
		keywords = terms
	}
	wildcard := slices.ContainsFunc(terms, func(e Expr) bool { return !e.Quoted && strings.HasSuffix(e.Value, "*") })

	switch {
	case match == "phrase" || len(terms) == 0:
		p.add(StrategyPhrase, phrase)
		return nil
	case match == "terms":
		p.add(StrategyTerms, All(terms...))
		return nil
	case match == "keywords":
		p.add(StrategyKeywords, All(keywords...))
		return nil
	case words.IsQuestion(text) && phrase.Quoted && phrase.String() != All(terms...).String():
		// A question is seldom a paper's own words, so it is not worth a request of its own.
		p.add(StrategyTerms, Any(phrase, All(terms...)))
		p.Steps[0].question = phrase.Value
	case wildcard:
		p.add(StrategyTerms, All(terms...))
	default:
		p.add(StrategyPhrase, phrase)
		p.add(StrategyTerms, All(terms...))
	}
	if len(keywords) < len(terms) {
		p.add(StrategyKeywords, All(keywords...))
	}
	return nil
}

var (
	excluding = lazyregexp.New(`(?:^| )-(\pL+)`)
	symbolic  = lazyregexp.New(`\b\pL(?:\+\+|[#*])`)
)

// noteDroppedSigns warns of signs that mean something to a person and nothing to the index.
func (p *Plan) noteDroppedSigns(text string) {
	if m := excluding.FindStringSubmatch(text); m != nil {
		p.Notes = append(p.Notes, "A minus sign excludes nothing, so \""+m[1]+"\" was searched for; to leave it out, write A ANDNOT "+m[1]+".")
	}
	if name := symbolic.FindString(text); name != "" {
		p.Notes = append(p.Notes, "Symbols are not indexed, so \""+name+"\" matches as the bare letter; add a word that goes with it.")
	}
}

// termsOf makes a term of each word not to be skipped, and of each quoted run.
func termsOf(text, field string, skip func(folded string) bool) []Expr {
	var terms []Expr
	add := func(term Expr) {
		repeated := slices.ContainsFunc(terms, func(e Expr) bool { return strings.EqualFold(e.Value, term.Value) })
		if hasIndexedWord(term.Value) && !repeated {
			terms = append(terms, term)
		}
	}
	runs := strings.Split(text, `"`)
	for i, run := range runs {
		if quoted := i%2 == 1 && i < len(runs)-1; quoted {
			add(Phrase(field, run))
			continue
		}
		for token := range strings.FieldsSeq(run) {
			word := strings.TrimFunc(token, func(r rune) bool { return !words.InWord(r) && !strings.ContainsRune(`+#$\`, r) })
			if strings.Count(word, "(") > strings.Count(word, ")") && strings.Contains(token, word+")") {
				word += ")"
			}
			// "WHO" and "US" are names, though "who" and "us" are not.
			acronym := len(word) > 1 && word == strings.ToUpper(word) && text != strings.ToUpper(text)
			if skip(words.Fold(word)) && !acronym {
				continue
			}
			term := Phrase(field, word)
			if token == word+"*" && !term.Quoted && len(word) > 2 {
				term.Value = token
			}
			add(term)
		}
	}
	return terms
}

func hasIndexedWord(text string) bool {
	return slices.ContainsFunc(words.Split(text), func(w string) bool { return !words.IsUnindexed(w) })
}
