package shelf_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/shelf"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func textOf(passages ...string) *fulltext.Text {
	text := new(fulltext.Text)
	for _, p := range passages {
		text.Passages = append(text.Passages, fulltext.Passage{Text: p})
	}
	return text
}

func TestFind(t *testing.T) {
	common := strings.Split(strings.Repeat("The model has a rate.|", 2000), "|")
	s := shelf.New([]*fulltext.Text{
		textOf(common...),
		textOf("We boil it. The Learning-Rate is warmed up.", "We studied the rate of learning in Gödel's café.", "It is accurate.", "这是注意力机制"),
	})
	for query, want := range map[string]string{
		"the learning rate warms": "The Learning-Rate is warmed up.",
		"learning rate":           "The Learning-Rate is warmed up.",
		"studies of godel":        "We studied the rate of learning in Gödel's café.",
		"accur":                   "It is accurate.",
		"注意力":                     "这是注意力机制",
		"curate":                  "",
		"?":                       "",
	} {
		got := ""
		for _, hit := range s.Find(query, 1) {
			got = hit.Sentence(query)
		}
		expect.Equal(t, query, got, want)
	}
}

func TestAHighlightMustHaveEveryWord(t *testing.T) {
	p := paper.Paper{Highlights: []paper.Highlight{{Text: "Tea steeps.", Note: "Ask Inés"}, {Text: "Cups crack at t ≤ 0.", Section: "2 Results"}}}
	p.Title = "Kettles"
	for query, want := range map[string]int{"": 2, "kettle": 2, "steeping ines": 1, "result": 1, "≤": 1, "tea cups": 0} {
		got := 0
		for _, found := range shelf.Highlighted([]paper.Paper{p}, query) {
			got += len(found.Highlights)
		}
		expect.Equal(t, query, got, want)
	}
}
