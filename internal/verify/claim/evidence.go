package claim

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/figure"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// Evidence is one of the paper's sentences that are closest to a claim. It shows where to look, and proves nothing.
type Evidence struct {
	Text    string   `json:"text"`
	Section string   `json:"section"` // "title", "abstract", or one of the body
	Shared  []string `json:"shared"`  // its words and figures that the claim has too
	// Before and After are its neighbours in the same section.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Support is the share of the claim's keywords and figures that it has.
	Support float64 `json:"-"`

	isRow bool // of a table
	// isOfAnother says that the claim opens with something that the paper speaks of, but not here or in its
	// title. "Recurrent models are slow" is then not opposed by "our model is fast".
	isOfAnother bool
}

// InRecord reports evidence from the title or the abstract.
func (e *Evidence) InRecord() bool { return e.Section == inTitle || e.Section == inAbstract }

const (
	leastSaid       = 2 // keywords beyond the title and the authors
	longestEvidence = 600
	candidates      = 8 // the sentences that words pass on to the encoder
	// abstractLead keeps the authors' own summary ahead of a sentence in the body that is no closer.
	abstractLead = 1.1
	titleWeight  = 0.5 // a title is on show anyway
	figureWeight = 0.5
	wholeTitle   = 0.8 // of its words
)

// Says reports whether a text claims anything, and does not merely name the paper.
func Says(c cite.Claim, title string, authors []string) bool {
	said := keywordStems(c.Text)
	if c.Elsewhere {
		return len(said) > 0
	}
	named := keywordStems(tex.ToUnicode(title))
	if float64(words.Shared(named, said)) < wholeTitle*float64(len(named)) {
		named = nil
	}
	byline := keywordStems(tex.ToUnicode(strings.Join(authors, " ")))
	maps.DeleteFunc(said, func(stem string, _ bool) bool { return named[stem] || byline[stem] })
	isReference := named != nil && !hasLowerCaseRun(c.Text, named)
	return len(said) >= leastSaid && !isReference || slices.ContainsFunc(figure.Find(c.Text), func(f figure.Figure) bool { return f.Kind != figure.Plain })
}

var aside = lazyregexp.New(`\([^()]*\)|\[[^\[\]]*\]`)

// hasLowerCaseRun reports whether text has a description, and not only the names, the venue and the tags that stand beside a title.
func hasLowerCaseRun(text string, title map[string]bool) bool {
	count := 0
	for word := range strings.FieldsSeq(aside.ReplaceAllString(text, "")) {
		word = strings.TrimRight(word, ".,;:")
		if word == words.Fold(word) && len(word) > 2 && word[0] >= 'a' && !words.IsFunction(word) && !citingWords[word] && !title[words.Stem(word)] {
			count++
		}
	}
	return count > leastSaid
}

// Closest returns the sentences that share most with the claim, the best first. The last may share nothing.
func (p *Paper) Closest(c cite.Claim) (closest []Evidence) {
	text := cmp.Or(c.Own, c.Text)
	stems, figures := keywordStems(text), figure.Find(text)
	texts := make([]rank.Text, len(p.sentences))
	sameFigures := rank.Signal{Weight: figureWeight}
	for i, s := range p.sentences {
		texts[i] = s.read
		sameFigures.Values = append(sameFigures.Values, float64(len(s.repeated(figures))))
	}
	scores := rank.Query{Text: text, Signals: []rank.Signal{sameFigures}}.Scores(texts)
	scores[0].Value *= titleWeight
	for i, s := range p.sentences {
		if s.section == inAbstract {
			scores[i].Value *= abstractLead
		}
	}
	var unrelated []Evidence
	for _, i := range rank.Order(scores) {
		s := p.sentences[i]
		isRelated := words.Shared(stems, s.stems) > 0
		isRepeat := slices.ContainsFunc(closest, func(e Evidence) bool { return e.Text == s.text }) // a body may hold the abstract
		if isRelated && !isRepeat && len(closest) < candidates {
			closest = append(closest, s.evidenceFor(stems, figures))
		} else if !isRelated && !s.inBody && len(unrelated) < candidates {
			unrelated = append(unrelated, s.evidenceFor(stems, nil))
		}
	}
	closest = append(closest, unrelated...)
	closest = closest[:min(len(closest), candidates)]
	if subject := p.subjectOf(text); subject != "" {
		for i, e := range closest {
			closest[i].isOfAnother = !words.Stems(e.Text)[subject]
		}
	}
	return closest
}

// subjectOf returns the stem of a claim's first keyword, if the paper uses that for something other than itself.
func (p *Paper) subjectOf(claim string) string {
	authors := words.Stems(tex.ToUnicode(strings.Join(p.record.Authors, " ")))
	for _, word := range words.Split(claim) {
		stem := words.Stem(word)
		if !isKeyword(word) || authors[stem] {
			continue
		}
		isItself := p.sentences[0].stems[stem] || words.Stems(p.ownName())[stem]
		if !isItself && slices.ContainsFunc(p.sentences, func(s sentence) bool { return s.stems[stem] }) {
			return stem
		}
		break
	}
	return ""
}

// repeated returns the sentence's figures that are among the claimed ones.
func (s sentence) repeated(claimed []figure.Figure) (found []figure.Figure) {
	for _, given := range s.figures {
		if slices.ContainsFunc(claimed, func(f figure.Figure) bool { return f.Repeats(given) && (f.Kind == given.Kind || s.isRow) }) {
			found = append(found, given)
		}
	}
	return found
}

// Support is the share of a claim's keywords and figures that a text has.
func Support(claim, text string) float64 { return evidenceIn(text, claim).Support }

func evidenceIn(text, claim string) Evidence {
	return sentence{text: text}.analysed().evidenceFor(keywordStems(claim), figure.Find(claim))
}

// evidenceFor makes the sentence evidence for a claim with these keyword stems and figures.
func (s sentence) evidenceFor(stems map[string]bool, figures []figure.Figure) Evidence {
	e := Evidence{
		Text:    words.Shorten(s.text, longestEvidence),
		Section: s.section,
		Shared:  []string{},
		isRow:   s.isRow,
		Before:  words.Shorten(s.before, longestEvidence),
		After:   words.Shorten(s.after, longestEvidence),
	}
	share := func(word string) {
		if !slices.Contains(e.Shared, word) {
			e.Shared = append(e.Shared, word)
		}
	}
	for start, end := range words.Spans(s.text) {
		if word := words.Fold(s.text[start:end]); isKeyword(word) && stems[words.Stem(word)] {
			share(s.text[start:end])
		}
	}
	repeated := s.repeated(figures)
	for _, f := range repeated {
		share(s.text[f.Start:f.End])
	}
	shared := words.Shared(stems, s.stems) + min(len(repeated), len(figures))
	e.Support = math.Round(100*float64(shared)/float64(max(len(stems)+len(figures), 1))) / 100
	return e
}

// Mark is a range of a text.
type Mark struct {
	Start, End int
	Differs    bool // a figure that the other text lacks; any other mark is of something shared
}

// Marks finds, in order, the words and figures that a text shares with another, and its figures that the other lacks.
func Marks(text, other string) (marks []Mark) {
	stems, theirs := keywordStems(other), figure.Find(other)
	for _, f := range figure.Find(text) {
		shared := slices.ContainsFunc(theirs, func(given figure.Figure) bool { return f.Repeats(given) || given.Repeats(f) })
		if shared || !f.Spelt {
			marks = append(marks, Mark{f.Start, f.End, !shared})
		}
	}
	figures := len(marks)
	for start, end := range words.Spans(text) {
		inFigure := slices.ContainsFunc(marks[:figures], func(m Mark) bool { return m.Start < end && start < m.End })
		if word := words.Fold(text[start:end]); !inFigure && isKeyword(word) && stems[words.Stem(word)] {
			marks = append(marks, Mark{Start: start, End: end})
		}
	}
	slices.SortFunc(marks, func(a, b Mark) int { return a.Start - b.Start })
	return marks
}
