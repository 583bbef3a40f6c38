package fulltext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/internal/text/words"
)

// The sources of a Text.
const (
	HTML = "html"
	PDF  = "pdf"
)

// Text is one version of a paper, read.
type Text struct {
	Paper      arxiv.Paper `json:"-"`
	Source     string      `json:"source"`
	Sections   []Section   `json:"sections"`
	Passages   []Passage   `json:"passages"`
	References []Reference `json:"references"`
	Notes      []string    `json:"notes"`
}

// Section holds the passages from First up to End, its subsections' among them.
type Section struct {
	Number string `json:"number"`
	Title  string `json:"title"`
	Level  int    `json:"level"` // from 1
	First  int    `json:"first"`
	End    int    `json:"end"`
}

// Name is the number and the title.
func (s Section) Name() string { return strings.TrimSpace(s.Number + " " + s.Title) }

// Kind is what a passage is.
type Kind string

// The kinds.
const (
	Paragraph Kind = "paragraph"
	Item      Kind = "item"
	Caption   Kind = "caption"
	Table     Kind = "table" // a line for each row, as in Markdown
	Formula   Kind = "formula"
	Listing   Kind = "listing"
	Footnote  Kind = "footnote"
)

// Passage is one paragraph, caption or table.
type Passage struct {
	Section string `json:"section"`
	Text    string `json:"text"`
	Kind    Kind   `json:"kind"`
}

// Reference is an entry of the paper's bibliography.
type Reference struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	ID    string `json:"id"` // on arXiv; "" if it gives none
}

// Chars is the length of a section.
func (t *Text) Chars(s Section) (count int) {
	for _, p := range t.Passages[s.First:s.End] {
		count += utf8.RuneCountInString(p.Text)
	}
	return count
}

// Section finds one by its number or its title, or else by some words of that.
func (t *Text) Section(name string) (Section, error) {
	wanted := words.Spaced(name)
	number := wanted
	for _, word := range []string{" section ", " sec ", " appendix "} {
		number = " " + strings.TrimPrefix(strings.TrimPrefix(number, word), " ")
	}
	for _, fits := range []func(Section) bool{
		func(s Section) bool { return s.Number != "" && words.Spaced(s.Number) == number },
		func(s Section) bool { return words.Spaced(s.Title) == wanted || words.Spaced(s.Name()) == number },
		func(s Section) bool { return strings.Contains(words.Spaced(s.Title), strings.TrimRight(wanted, "s ")) },
	} {
		if i := slices.IndexFunc(t.Sections, fits); i >= 0 && strings.TrimSpace(wanted) != "" {
			return t.Sections[i], nil
		}
	}
	var names []string
	for _, s := range t.Sections {
		if s.Level == 1 {
			names = append(names, s.Name())
		}
	}
	return Section{}, fault.Inputf("%s has no section %q; its main ones are: %s", t.Paper.ID, words.Shorten(name, 60), strings.Join(names, "; "))
}

// Skim returns the indices of the introduction's end, the captions and the conclusion.
func (t *Text) Skim() (indices []int) {
	const closingParagraphs = 2
	wanted := map[int]bool{}
	for _, s := range t.Sections {
		title := words.Spaced(s.Title)
		concludes := strings.Contains(title, " conclu") || s.Level == 1 && (strings.Contains(title, " discussion ") || strings.Contains(title, " summary "))
		paragraphs := 0
		for i := s.End - 1; i >= s.First && (concludes || s.Level == 1 && title == " introduction " && paragraphs < closingParagraphs); i-- {
			wanted[i] = t.Passages[i].Kind == Paragraph || t.Passages[i].Kind == Item
			if t.Passages[i].Kind == Paragraph {
				paragraphs++
			}
		}
	}
	for i, p := range t.Passages {
		if wanted[i] || p.Kind == Caption {
			indices = append(indices, i)
		}
	}
	return indices
}

// Quoting returns the first passage that has a quotation, which may leave words out.
func (t *Text) Quoting(quotation string) (Passage, bool) {
	for i, p := range t.Passages {
		text := p.Text
		if t.Source == PDF && i+1 < len(t.Passages) { // a paragraph may have been cut in two
			text += " " + t.Passages[i+1].Text
		}
		if quote.Abridged(text, quotation) {
			if i+1 < len(t.Passages) && quote.Abridged(t.Passages[i+1].Text, quotation) && !quote.Abridged(p.Text, quotation) {
				p = t.Passages[i+1]
			}
			return p, true
		}
	}
	return Passage{}, false
}
