package skill

import (
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/words"
)

// Reading is what was read of the one paper that a claim is about.
type Reading struct {
	ID       string   `json:"id"` // with the version that was read
	Title    string   `json:"title"`
	Abstract string   `json:"abstract"` // "" if it was not read
	Sections []string `json:"sections"` // of which at least a passage was read
	// Closest is the sentences read that have most of the claim's words, the best first.
	Closest []string `json:"closest"`
}

const (
	mostClosest       = 3
	mostSectionsNamed = 8
)

// String says how much was read, as in "the abstract only".
func (r Reading) String() string {
	if len(r.Sections) == 0 {
		return "the abstract only"
	}
	var names []string
	for _, section := range r.Sections[:min(len(r.Sections), mostSectionsNamed)] {
		names = append(names, "“"+words.Shorten(section, 60)+"”")
	}
	text := "passages of " + strings.Join(names, ", ")
	if more := len(r.Sections) - len(names); more > 0 {
		text += " and " + words.Count(more, "other section")
	}
	if r.Abstract != "" {
		return "the abstract, and " + text
	}
	return text
}

// isVersionOf reports whether p is the paper that id names. An id without a version means any.
func isVersionOf(p arxiv.Paper, id arxiv.ID) bool {
	return p.ID.Base == id.Base && (id.Version == 0 || p.ID.Version == id.Version)
}

// shown returns the versions of a paper whose abstracts were read, the latest first, and the passages of its body.
func (t Trail) shown(id arxiv.ID) (versions []arxiv.Paper, passages []Passage) {
	versions = slices.DeleteFunc(slices.Clone(t.Read), func(p arxiv.Paper) bool { return !isVersionOf(p, id) })
	slices.SortFunc(versions, func(a, b arxiv.Paper) int { return b.ID.Version - a.ID.Version })
	passages = slices.DeleteFunc(slices.Clone(t.Passages), func(p Passage) bool { return !isVersionOf(p.Paper, id) })
	return versions, passages
}

// paper returns the latest version of which anything was read.
func (t Trail) paper(id arxiv.ID) (latest arxiv.Paper, read bool) {
	versions, passages := t.shown(id)
	for _, p := range passages {
		versions = append(versions, p.Paper)
	}
	if len(versions) == 0 {
		return latest, false
	}
	return slices.MaxFunc(versions, func(a, b arxiv.Paper) int { return a.ID.Version - b.ID.Version }), true
}

// checkAbout holds a claim about one paper to that paper, so that it is no way round the searches.
func (r *Ruling) checkAbout(trail Trail, report Report) {
	id, err := paper.ParseID(report.About)
	if err != nil {
		r.refuse("about", err.Error()+".", `Give "about" one arXiv id, or leave it out for a claim about the field.`)
		return
	}
	if p, read := trail.paper(id); read {
		r.Reading = readingOf(trail, p, report.Claim)
	} else {
		r.refuseUnread(id)
	}
	for _, e := range report.Evidence {
		cited, err := paper.ParseID(e.ID)
		otherVersion := id.Version > 0 && cited.Version > 0 && cited.Version != id.Version
		if err == nil && (cited.Base != id.Base || otherVersion) {
			r.refuse("about", fmt.Sprintf("The claim is about %s, and a quotation is from %s.", id, cited),
				`Call arxiv_report again without that quotation, or without "about", which needs searches.`)
		}
	}
}

func readingOf(trail Trail, p arxiv.Paper, claim string) *Reading {
	r := &Reading{ID: p.ID.String(), Title: p.Title, Sections: []string{}, Closest: []string{}}
	versions, passages := trail.shown(p.ID)
	var sentences []string
	if len(versions) > 0 {
		r.Abstract = p.Abstract
		sentences = Sentences(p)
	}
	for _, passage := range passages {
		sentences = append(sentences, passage.Sentences()...)
		switch section := words.Clean(passage.Section); {
		case strings.EqualFold(section, "abstract"):
			r.Abstract = p.Abstract
		case !slices.Contains(r.Sections, section):
			r.Sections = append(r.Sections, section)
		}
	}
	claimed := topicOf(claim)
	for _, sentence := range rank.Closest(sentences, claim) {
		if len(r.Closest) == mostClosest {
			break
		}
		if topicOf(sentence).shared(claimed) > 0 && !slices.Contains(r.Closest, sentence) {
			r.Closest = append(r.Closest, sentence)
		}
	}
	return r
}
