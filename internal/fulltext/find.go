package fulltext

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/figure"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// The weights were fitted on half of the papers in docs/benchmarks.md. The best match of words has 1.
const (
	feedbackWeight  = 0.15
	neighbourWeight = 0.15 // of the better neighbour's score
	relatedWeight   = 0.25
	ownWorkBonus    = 0.2
	nameBonus       = 0.08
	mostNames       = 4
	figureBonus     = 0.15
	mostFigures     = 4
	timeBonus       = 1
	asideFactor     = 0.5
	// leastInOtherWords admits a passage that has none of the question's own words.
	leastInOtherWords = 0.3

	// The encoder reads so many of the best passages, and the words' order counts this much beside it.
	encodedPassages = 20
	wordsWeight     = 2
)

// FindByMeaning is Find with the encoder's opinion added, if there is one. It has passages even with an error.
func (t *Text) FindByMeaning(ctx context.Context, encoder *model.Model, question string, limit int) (found []Passage, _ rank.By, _ error) {
	byWords := t.Find(question, max(limit, encodedPassages))
	fusion := rank.Fusion{Encoder: encoder, Query: question, WordsWeight: wordsWeight}
	for _, p := range byWords {
		fusion.Texts = append(fusion.Texts, p.Section+". "+p.Text)
	}
	fused, err := fusion.Wait(ctx)
	for _, i := range fused.Order[:min(limit, len(byWords))] {
		found = append(found, byWords[i])
	}
	return found, fused.By(), err
}

// Find returns up to limit passages for a question, the best first; or none if no passage has any of its words.
func (t *Text) Find(question string, limit int) (found []Passage) {
	var reader rank.Reader
	texts := make([]rank.Text, len(t.Passages))
	for i, p := range t.Passages {
		texts[i] = reader.Read(p.Section+" "+t.captionOf(i), p.Text)
	}
	byWords := rank.Query{Text: subjectOf(question), Feedback: feedbackWeight, Related: relatedWeight}.Scores(texts)
	if !slices.ContainsFunc(byWords, func(s rank.Score) bool { return s.Matches }) {
		return nil
	}
	scores := slices.Clone(byWords)
	for i, p := range t.Passages {
		neighbour := 0.0
		for _, j := range []int{i - 1, i + 1} {
			if j >= 0 && j < len(scores) && t.Passages[j].Section == p.Section {
				neighbour = max(neighbour, byWords[j].Value)
			}
		}
		scores[i].Value += neighbourWeight * neighbour
		scores[i].Value *= prior(p, question)
	}
	for _, i := range rank.Order(scores) {
		if (scores[i].Matches || byWords[i].Value >= leastInOtherWords) && len(found) < limit {
			found = append(found, t.Passages[i])
		}
	}
	return found
}

// captionOf is "" unless the passage is a table or a listing with a caption beside it.
func (t *Text) captionOf(i int) string {
	if kind := t.Passages[i].Kind; kind != Table && kind != Listing {
		return ""
	}
	for _, near := range []int{i - 1, i + 1} {
		if near >= 0 && near < len(t.Passages) && t.Passages[near].Kind == Caption && !strings.HasPrefix(t.Passages[near].Text, "Fig") {
			return t.Passages[near].Text
		}
	}
	return ""
}

var (
	// asideTitle heads what is about other work, or only sums up.
	asideTitle = lazyregexp.New(`(?i)(?:related|previous|prior) work|acknowledg|conclu|^abstract$|^front matter$`)
	ownWork    = lazyregexp.New(`\b(?:[Ww]e|[Oo]ur)\b`)
	properName = lazyregexp.New(`[a-z,] [A-Z][A-Za-z]+\b`)
	// The last word of asksAmount is not the subject: "how long" is not about long sequences.
	asksAmount = lazyregexp.New(`(?i)\bhow (?:many|much|long|large|big)\b`)
	asksTime   = lazyregexp.New(`(?i)\bhow (?:long|much time)\b`)
	timeUnit   = lazyregexp.New(`\b(?:second|minute|hour|day|week|month|year)s\b`)
)

func subjectOf(question string) string {
	if subject := asksAmount.ReplaceAllString(question, "how"); slices.ContainsFunc(words.Split(subject), words.IsTopical) {
		return subject
	}
	return question
}

// prior is a factor that favours a passage that names things, is about this paper, and has figures if an amount is wanted.
func prior(p Passage, question string) float64 {
	prior := 1 + nameBonus*float64(len(properName.FindAllString(p.Text, mostNames)))
	if p.Kind == Table || ownWork.MatchString(p.Text) {
		prior += ownWorkBonus
	}
	if asksAmount.MatchString(question) {
		prior += figureBonus * float64(min(len(figure.Find(p.Text)), mostFigures))
	}
	if asksTime.MatchString(question) && timeUnit.MatchString(p.Text) {
		prior += timeBonus
	}
	if title := asideTitle.FindString(p.Section); title != "" && !strings.Contains(strings.ToLower(question), strings.ToLower(title)) {
		prior *= asideFactor
	}
	return prior
}
