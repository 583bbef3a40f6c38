package rank_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func read(bodies ...string) (texts []rank.Text) {
	for _, body := range bodies {
		texts = append(texts, rank.Read("", body))
	}
	return texts
}

func order(q rank.Query, texts []rank.Text) string { return fmt.Sprint(rank.Order(q.Scores(texts))) }

func TestWhatCountsForAQuery(t *testing.T) {
	for name, c := range map[string]struct{ query, worse, better string }{
		"a rare word":              {"model kettle", "one model", "one kettle"},
		"a common word":            {"the model", "one kettle", "one model"},
		"even a function word":     {"to be or not", "one kettle", "not so"},
		"subject over grammar":     {"could you tell of models", "could you", "one model"},
		"subject over framing":     {"what hurts training", "it hurts", "it trains"},
		"words in a row":           {"copper kettles", "kettles copper", "copper kettle"},
		"a word that starts alike": {"compare", "one kettle", "one comparison"},
		"a shorter text":           {"kettle", "a kettle on a stove at dawn", "a kettle"},
		"accents and case":         {"SCHRODINGER", "one cat", "Schrödinger cat"},
	} {
		expect.Equal(t, name, rank.Closest([]string{c.worse, c.better}, c.query)[0], c.better)
	}
	titled := []rank.Text{rank.Read("Moss", "Kettles"), rank.Read("Kettles", "Moss")}
	expect.Equal(t, "a title", order(rank.Query{Text: "kettle"}, titled), "[1 0]")
	expect.Equal(t, "a word that the others lack", order(rank.Query{Text: "kettle teapot"}, read("kettle", "kettle", "teapot")), "[2 0 1]")
}

func TestAFunctionWordAloneIsNoMatch(t *testing.T) {
	for query, want := range map[string]bool{"the zebras": false, "the kettles": true, "the": true, "?": false} {
		expect.Equal(t, query, rank.Query{Text: query}.Scores(read("The kettle"))[0].Matches, want)
	}
}

func TestExamplesRaiseAndLowerAndAreExplained(t *testing.T) {
	q := rank.Query{For: read("The kettles of 2024", "Copper kettles", "Diffuse light"), Against: read("The lidar maps")}
	scores := q.Scores(read("The kettle of 2024", "Moss", "The lidar", "", "Diffusion"))
	if like := scores[0]; like.Value <= 0 || !slices.Equal(like.For, []string{"kettle"}) || like.Against != nil {
		t.Errorf("like those for: %+v", like)
	}
	if unlike := scores[2]; unlike.Value >= 0 || !slices.Equal(unlike.Against, []string{"lidar"}) || unlike.For != nil {
		t.Errorf("like those against: %+v", unlike)
	}
	for _, neutral := range []rank.Score{scores[1], scores[3]} {
		if neutral.Value != 0 || len(neutral.For)+len(neutral.Against) > 0 {
			t.Errorf("like neither: %+v", neutral)
		}
	}
	expect.Equal(t, "the text's own spelling", strings.Join(scores[4].For, " "), "diffusion")
}

func TestSignalsAddUp(t *testing.T) {
	texts := read("steel kettle", "copper kettle", "copper roof", "moss")
	expect.Equal(t, "words and examples", rank.Order(rank.Query{Text: "kettle", For: read("copper")}.Scores(texts))[0], 1)
	other := []rank.Signal{{Weight: 0.5, Values: []float64{0, 10, 0, 900}}}
	expect.Equal(t, "words and another signal", order(rank.Query{Text: "kettle", Signals: other}, texts), "[1 0 3 2]")
	expect.Equal(t, "nothing asked", order(rank.Query{}, texts), "[0 1 2 3]")
	expect.Equal(t, "nothing to rank", order(rank.Query{Text: "kettle", For: texts, Feedback: 1}, nil), "[]")
}

func TestFeedbackFindsTheSubjectInOtherWords(t *testing.T) {
	texts := read(append(slices.Repeat([]string{"kettles boil water"}, 6), "moss on roofs", "urns boil water")...)
	expect.Equal(t, "without", order(rank.Query{Text: "kettle"}, texts), "[0 1 2 3 4 5 6 7]")
	expect.Equal(t, "with", order(rank.Query{Text: "kettle", Feedback: 0.5}, texts), "[0 1 2 3 4 5 7 6]")
}

func TestRelatedWordsFindAnAnswerInOtherWords(t *testing.T) {
	texts := read("We boil kettles.", "We give BLEU and ROUGE.")
	expect.Equal(t, "the order", order(rank.Query{Text: "Which metrics?", Related: 1}, texts), "[1 0]")
}

func TestKeywordsAreWhatTheExamplesShare(t *testing.T) {
	keywords := rank.Query{For: read("The copper kettles", "A model of kettles"), Against: read("moss")}.Keywords()
	if len(keywords) != 6 || keywords[0].Word != "kettles" || keywords[1].Word != "copper" {
		t.Errorf("got %v", keywords)
	}
}
