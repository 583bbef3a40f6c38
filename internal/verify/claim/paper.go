package claim

import (
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/figure"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Paper is as much of a paper as is at hand, cut into sentences.
type Paper struct {
	record    *arxiv.Paper
	sentences []sentence // the title, the abstract's, and then the body's
	hasBody   bool
}

// The sections of a record.
const (
	inTitle    = "title"
	inAbstract = "abstract"
)

type sentence struct {
	text, section string
	before, after string
	inBody, isRow bool
	read          rank.Text
	stems         map[string]bool
	figures       []figure.Figure
}

// Read splits a paper into sentences. The body may be nil.
func Read(record *arxiv.Paper, body *fulltext.Text) *Paper {
	p := &Paper{record: record, hasBody: body != nil}
	p.add(sentence{text: tex.ToUnicode(record.Title), section: inTitle})
	for _, text := range words.Sentences(record.Abstract) {
		p.add(sentence{text: tex.ToUnicode(text), section: inAbstract})
	}
	if body == nil {
		return p
	}
	for _, passage := range body.Passages {
		isTable := passage.Kind == fulltext.Table
		parts := strings.Split(passage.Text, "\n")
		if !isTable {
			parts = words.Sentences(passage.Text)
		}
		for _, text := range parts {
			p.add(sentence{text: text, section: passage.Section, inBody: true, isRow: isTable})
		}
	}
	return p
}

func (s sentence) analysed() sentence {
	s.text = words.Clean(s.text)
	s.stems, s.figures = words.Stems(s.text), figure.Find(s.text)
	s.read = rank.Read("", s.text)
	return s
}

func (p *Paper) add(s sentence) {
	s = s.analysed()
	if last := len(p.sentences) - 1; last >= 0 && p.sentences[last].section == s.section {
		s.before, p.sentences[last].after = p.sentences[last].text, s.text
	}
	p.sentences = append(p.sentences, s)
}

// keywordStems returns the stems of the words that say what a text is about.
func keywordStems(text string) map[string]bool {
	stems := map[string]bool{}
	for _, word := range words.Split(text) {
		if isKeyword(word) {
			stems[words.Stem(word)] = true
		}
	}
	return stems
}

// citingWords is the words with which a text cites.
var citingWords = words.Set(`et al see cf authors author example instance several many various prior previous earlier later similarly however
	moreover furthermore additionally further including include includes like based pdf link code github project page abs cited ref
	accessed retrieved source sources http https www org com`)

func isKeyword(word string) bool { return words.IsTopical(word) && word[0] > '9' && !citingWords[word] }
