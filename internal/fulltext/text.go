package fulltext

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/lazyregexp"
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

	// Edition is that of the conversion that made it.
	Edition int `json:"edition,omitzero"`

	// For a text from the PDF or of an earlier edition: when its HTML is next tried, and how often that has failed.
	RetryAt time.Time `json:"retry_at,omitzero"`
	Retries int       `json:"retries,omitzero"`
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

var sectionWord = lazyregexp.New(`(?i)^\s*(?:section|sec|appendix)\b`)

// Section finds one by its number or its title, or else by some words of that.
func (t *Text) Section(name string) (Section, error) {
	wanted, number := words.Spaced(name), words.Spaced(sectionWord.ReplaceAllString(name, ""))
	if at := t.numbered(number); at >= 0 {
		return t.Sections[at], nil
	}
	for _, fits := range []func(Section) bool{
		func(s Section) bool { return words.Spaced(s.Title) == wanted || words.Spaced(s.Name()) == number },
		func(s Section) bool {
			return len(wanted) > len(" abc ") && strings.Contains(words.Spaced(s.Title), strings.TrimSuffix(strings.TrimSuffix(wanted, " "), "s"))
		},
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

// numbered returns the index of the section with a number, or -1. The other numerals come second, since appendix I is not section 1.
func (t *Text) numbered(number string) int {
	spaced := words.Spaced(number)
	if at := slices.IndexFunc(t.Sections, func(s Section) bool { return s.Number != "" && words.Spaced(s.Number) == spaced }); at >= 0 {
		return at
	}
	return slices.IndexFunc(t.Sections, func(s Section) bool { return sameNumber(s.Number, strings.TrimSpace(spaced)) })
}

// Skim returns the indices of the introduction's end, the captions and the conclusion.
func (t *Text) Skim() (indices []int) {
	wanted := map[int]bool{}
	for _, s := range t.Sections {
		for i := t.skimmedFrom(s); i < s.End; i++ {
			wanted[i] = t.Passages[i].Kind == Paragraph || t.Passages[i].Kind == Item
		}
	}
	for i, p := range t.Passages {
		if wanted[i] || p.Kind == Caption {
			indices = append(indices, i)
		}
	}
	return indices
}

// skimmedFrom is the first passage of a section that a skim shows; its End if there is none.
func (t *Text) skimmedFrom(s Section) int {
	const closingParagraphs = 2
	title := words.Spaced(s.Title)
	isMain := s.Level == 1
	switch {
	case strings.Contains(title, " conclu"), isMain && (strings.HasPrefix(title, " discussion ") || strings.HasPrefix(title, " summary ")):
		return s.First
	case !isMain || !strings.HasPrefix(title, " introduction ") && s.Title != mainTitle:
		return s.End
	}
	from := s.End
	for paragraphs := 0; from > s.First && paragraphs < closingParagraphs; {
		from--
		if t.Passages[from].Kind == Paragraph {
			paragraphs++
		}
	}
	return from
}

// citationMark is what someone who quotes a sentence leaves out of it.
var citationMark = lazyregexp.New(`\[[\d, –-]+\]|\([^()]*\b(?:19|20)\d\d[a-z]?\)`)

// Quoting returns the first passage that has a quotation, which may leave words out or run on into the next.
func (t *Text) Quoting(quotation string) (Passage, bool) {
	has := func(text string) bool {
		return quote.Abridged(text, quotation) || quote.Abridged(citationMark.ReplaceAllString(text, ""), quotation)
	}
	for _, p := range t.Passages {
		if has(p.Text) {
			return p, true
		}
	}
	for i := 1; i < len(t.Passages); i++ {
		p := t.Passages[i-1]
		p.Text += " " + t.Passages[i].Text
		if has(p.Text) {
			return p, true
		}
	}
	return Passage{}, false
}
