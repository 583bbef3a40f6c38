package skill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// mostNamed is how many searches a refusal lists.
const mostNamed = 4

func (s Search) isNamed(name string) bool {
	name = words.Clean(name)
	return name != "" && (strings.EqualFold(name, s.Asked) || name == s.Sent)
}

func (s Search) name() string { return cmp.Or(s.Asked, s.Sent) }

// latest quotes the last few of some names.
func latest(names []string) string {
	var quoted []string
	for _, name := range slices.Backward(names) {
		if len(quoted) < mostNamed && !slices.Contains(quoted, quoteJSON(name)) {
			quoted = slices.Insert(quoted, 0, quoteJSON(name))
		}
	}
	return strings.Join(quoted, ", ")
}

// checkQueries counts the searches that bear on the report, and are new or named in it.
func (r *Ruling) checkQueries(trail Trail, report Report) {
	var earlier, unrelated []string
	relevant := relevance(trail.Searches, subjectOf(trail, report))
	for i, s := range trail.Searches {
		offered := !s.Spent || slices.ContainsFunc(report.Searches, s.isNamed)
		switch {
		case offered && relevant[i]:
			r.Searches = append(r.Searches, s)
		case offered:
			unrelated = append(unrelated, words.Shorten(s.name(), 80))
		case relevant[i]:
			earlier = append(earlier, s.name())
		}
	}
	if len(r.Searches) >= leastSearches {
		return
	}
	fault := fmt.Sprintf("%d different searches are needed, and %d counted.", leastSearches, len(r.Searches))
	if len(unrelated) > 0 {
		fault += " Not about the claim or a cited paper: " + latest(unrelated) + "."
	}
	fix := r.nextSearch(report.Claim)
	if len(unrelated) > 0 {
		fix += " A search in other words counts once any_of also has a word of the claim; write the claim in English."
	}
	for _, name := range report.Searches[:min(len(report.Searches), mostNamed)] {
		if !slices.ContainsFunc(trail.Searches, func(s Search) bool { return s.isNamed(name) }) {
			fix += " No search was made for " + quoteJSON(words.Shorten(name, 80)) + "."
		}
	}
	if len(earlier) > 0 {
		fix += ` If earlier searches bear on this claim, report again with "searches": [` + latest(earlier) + "]."
	}
	about := quoteJSON(onlyPaper(report.Evidence))
	fix += ` If the claim is only about what one paper says, report again with "about": ` + about + ", which needs no search."
	r.refuse("queries", fault, fix)
}

func (r *Ruling) nextSearch(claim string) string {
	if len(r.Searches) == 0 {
		query := cmp.Or(keyWords(claim), "<the claim's key terms>")
		return `Call arxiv_search {"query": ` + quoteJSON(query) + `}, and again with terms for another side of the claim.`
	}
	return `Call arxiv_search {"query": "<terms for another side of the claim>"}; paging or re-sorting does not count.`
}

// onlyPaper is the id that all the evidence is from, or else a placeholder.
func onlyPaper(evidence []Evidence) string {
	var ids []string
	for _, e := range evidence {
		id, _ := paper.ParseID(e.ID)
		ids = append(ids, id.Base)
	}
	ids = slices.Compact(ids)
	if len(ids) != 1 || ids[0] == "" {
		return "<its id>"
	}
	return ids[0]
}

func (r *Ruling) checkEffort(claim string) {
	query := cmp.Or(keyWords(claim), "<key term>")
	if n := len(r.Searches); n > 0 && r.Searches[n-1].Asked != "" {
		query = r.Searches[n-1].Asked
	}
	if !slices.ContainsFunc(r.Searches, func(s Search) bool { return s.Synonyms }) {
		r.refuse("effort", "Finding no evidence needs a search with synonyms.",
			`Call arxiv_search {"query": `+quoteJSON(query)+`, "any_of": ["<a term>", "<its synonym>"]}.`)
	}
	if !slices.ContainsFunc(r.Searches, func(s Search) bool { return !s.ByCategory }) {
		r.refuse("effort", "Finding no evidence needs a search with no category filter.",
			`Call arxiv_search {"query": `+quoteJSON(query)+`}, without categories or ml_only.`)
	}
}
