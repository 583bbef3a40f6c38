package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Diagnosis says whether the work that a faulty citation means is real. It is "" for a sound one.
type Diagnosis string

// Programs are shown these, so their values must stay.
const (
	SeemsAbsent Diagnosis = "seems_not_to_exist" // its title was sought everywhere, and the place that it gives lacks it
	Slip        Diagnosis = "slip"               // the work was found, and the citation differs from its record
	NotSettled  Diagnosis = "not_settled"
)

// Diagnoses counts papers.
type Diagnoses struct {
	SeemAbsent int `json:"seems_not_to_exist"`
	Slips      int `json:"slip"`
	NotSettled int `json:"not_settled"`
}

func (counts *Diagnoses) add(d Diagnosis) {
	switch d {
	case SeemsAbsent:
		counts.SeemAbsent++
	case Slip:
		counts.Slips++
	case NotSettled:
		counts.NotSettled++
	}
}

// Diagnose classifies a faulty citation. The causes are a slip's wrong parts, or else what left the matter open. It changes no status.
func (c Citation) Diagnose() (d Diagnosis, causes []string) {
	isUnconfirmed := false // no record contradicts its venue, and none has it
	for _, f := range c.Findings {
		if f.Code == "venue" && f.Actual == judge.OnlyAPreprint && f.Level == judge.Warning {
			isUnconfirmed = true
		} else if f.Level != judge.Note && slices.Contains([]string{"title", "authors", "venue", "year", "doi", "version"}, f.Code) {
			causes = append(causes, f.Code)
		}
	}
	locator := "id"
	if c.ID == "" {
		locator = "doi"
	}
	switch {
	case c.Status == judge.Unchecked, c.Status == judge.Unlisted:
		return NotSettled, []string{string(c.Status)}
	case c.leadsElsewhere() && (c.titleSearch == searchFound || c.Suggested != nil && c.SuggestedFor == ""):
		return Slip, []string{locator}
	case c.Status == judge.NotFound && c.ID == "" && c.Cited.Title != "",
		c.leadsElsewhere() && c.titleSearch == searchEmpty && !slices.Contains(c.Confirmed, "authors"):
		return SeemsAbsent, nil
	case c.leadsElsewhere():
		return NotSettled, []string{locator}
	case len(causes) == 0 && isUnconfirmed:
		return NotSettled, []string{"unconfirmed venue"}
	case len(causes) == 0:
		return "", nil
	case slices.Contains(causes, "title") && !slices.ContainsFunc(c.Findings, judge.Finding.IsNearTitle):
		return NotSettled, []string{"title"}
	case c.Cited.Title == "" && len(c.Confirmed) == 0 && slices.Contains(causes, "authors"):
		return NotSettled, []string{"authors"} // the id may be what is wrong
	}
	return Slip, causes
}

// leadsElsewhere reports a citation whose id, DOI or venue has nothing, or a work with another title.
func (c Citation) leadsElsewhere() bool {
	isOfDOI := c.ID == "" && c.Work != nil && strings.EqualFold(c.Work.DOI, c.DOI)
	return c.Status == judge.NotFound || c.Status == judge.Invalid || slices.ContainsFunc(c.Findings, func(f judge.Finding) bool {
		return f.Level == judge.Error && (f.Code == "title" || f.Code == "doi" && isOfDOI)
	})
}

// Diagnosed is the citation with the gravest diagnosis.
func (g Group) Diagnosed() *Citation {
	rank := func(c *Citation) int {
		d, _ := c.Diagnose()
		return slices.Index([]Diagnosis{SeemsAbsent, NotSettled, Slip, ""}, d)
	}
	return slices.MinFunc(g, func(a, b *Citation) int { return rank(a) - rank(b) })
}

// titleSearch is what came of looking for a cited title apart from its id.
type titleSearch int

const (
	searchOpen titleSearch = iota
	searchFound
	searchEmpty // arXiv and dblp have both answered
)

// addTitleSearch records whether a failing citation's title was found elsewhere. If there is no suggestion, it adds where to the reason.
func (r *run) addTitleSearch(c *Citation, it *item) {
	listing := it.facts.Listing
	if listing == nil || !c.leadsElsewhere() || c.Cited.Title == "" || c.Suggested != nil {
		return
	}
	key := judge.TitleKey(c.Cited.Title)
	found := slices.IndexFunc(listing.Works, func(w paper.Work) bool { return judge.TitleKey(w.Title) == key })
	// For a reference with no id, an answer that arXiv owes is a gap.
	mayBeOnArxiv := c.ID != "" && !r.arxivLacks(c.Cited.Title)
	mayBeMeant := func(w paper.Work) bool { return names.Compare(it.ref.Authors, w.Authors).Agrees() }
	switch {
	case found >= 0:
		w := listing.Works[found]
		c.titleSearch = searchFound
		c.Reason = words.Clean(fmt.Sprintf("%s %s has the cited title: %s %d, %s", c.Reason, w.Source, w.Venue, w.Year, w.URL))
	case unlistedKindOf(*it.ref) != "":
	case !mayBeOnArxiv && listing.Gap == "" && !listing.Crowded && !slices.ContainsFunc(listing.Works, mayBeMeant):
		c.titleSearch = searchEmpty
	}
}

// arxivLacks reports a title that arXiv was asked for, and has no paper with.
func (r *run) arxivLacks(title string) bool {
	works, answered := r.titled[judge.TitleKey(title)]
	return answered && len(works) == 0
}
