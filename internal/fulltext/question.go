package fulltext

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// term is a stem to look for.
type term struct {
	stem   string
	weight float64
	next   string // the stem after it in the question
}

// answerWords gives, for words that people ask about any paper, those in which papers answer.
var answerWords = [][2]string{
	{"dataset corpus corpora data benchmark", "dataset corpus corpora data benchmark collected consists contains"},
	{"baseline compare comparison previous existing", "baseline compare comparison"},
	{"metric measure evaluate evaluation", "metric measure evaluate report accuracy precision recall f1 score error"},
	{"result performance perform outperform improvement improve better best", "result table outperforms achieves improvement best performance"},
	{"size large big small", "contains consists total size"},
	{"annotate annotation crowdsourcing label", "annotators annotation workers crowdsourcing labeled manually"},
	{"collect source come", "collected obtained gathered crawled extracted"},
	{"language", "english"},
	{"limitation weakness drawback", "limitation future cannot fails"},
	{"hardware compute", "gpu tpu cpu hours"},
	{"long time", "hours days minutes"},
}

// askingWords are about the asking, and not about what is asked.
var askingWords = words.Set("author authors many kind kinds type types look looked mean meant")

func stemsOf(text string) (stems []string) {
	for _, word := range words.Split(text) {
		if !words.IsFunction(word) {
			stems = append(stems, words.Stem(word))
		}
	}
	return stems
}

// termsOf gives a question's own words, and then with less weight those that an answer may have in their place.
func termsOf(question string) (terms []term) {
	add := func(t term) {
		if !slices.ContainsFunc(terms, func(other term) bool { return other.stem == t.stem }) {
			terms = append(terms, t)
		}
	}
	asked := slices.DeleteFunc(words.Split(question), words.IsFunction)
	for i, word := range asked {
		t := term{stem: words.Stem(word), weight: 1}
		if words.IsGeneric(word) || askingWords[word] {
			t.weight = genericWeight
		}
		if i+1 < len(asked) {
			t.next = words.Stem(asked[i+1])
		}
		add(t)
	}
	own := words.Stems(strings.Join(asked, " "))
	for _, pair := range answerWords {
		if slices.ContainsFunc(stemsOf(pair[0]), func(stem string) bool { return own[stem] }) {
			for _, stem := range stemsOf(pair[1]) {
				add(term{stem: stem, weight: answerWordWeight})
			}
		}
	}
	return terms
}

// asksForNumber reports a question whose answer is likely to hold a figure.
func asksForNumber(question string) bool {
	spaced := words.Spaced(question)
	return slices.ContainsFunc([]string{" how many ", " how much ", " how large ", " how big ", " how long ", " size "}, func(sign string) bool {
		return strings.Contains(spaced, sign)
	})
}
