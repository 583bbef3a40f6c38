package verify

import (
	"strings"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Summary counts the citations by status, and what was not checked at all.
type Summary struct {
	Counts
	IDs        int `json:"ids"`         // different papers among them
	WithoutID  int `json:"without_id"`  // citations that were looked for by title or DOI
	NotChecked int `json:"not_checked"` // entries with no arXiv id
	Checkable  int `json:"checkable"`   // those of them that asking other catalogs would check
	Unread     int `json:"unread"`      // files of a folder that could not be read
	Dangling   int `json:"dangling"`    // keys and numbers with no entry
	// RetractionsUnknown counts the works that Crossref could not be asked about.
	RetractionsUnknown int         `json:"retractions_unchecked"`
	Claims             ClaimCounts `json:"claims"`
	// Papers counts each work once, by the worst of its citations.
	Papers    Counts    `json:"papers"`
	Diagnoses Diagnoses `json:"diagnoses"`
}

// Counts is the number of citations or papers with each status.
type Counts struct {
	Total     int `json:"total"`
	Verified  int `json:"verified"`
	Exists    int `json:"exists"`
	Mismatch  int `json:"mismatch"`
	NotFound  int `json:"not_found"`
	Invalid   int `json:"invalid"`
	Unchecked int `json:"unchecked"`
	Unlisted  int `json:"unlisted"`
	Warnings  int `json:"warnings"` // with a warning and no failure
}

// Recount brings the summary up to date with the findings.
func (v *Result) Recount() {
	s := &v.Summary
	s.Counts, s.Papers, s.WithoutID, s.Dangling = Counts{}, Counts{}, 0, len(v.Dangling)
	s.RetractionsUnknown, s.Claims, s.Diagnoses = 0, ClaimCounts{}, Diagnoses{}
	for _, g := range v.InOrder() {
		claims := g.ClaimCounts()
		s.Claims.InDoubt += claims.InDoubt
		s.Claims.Unjudged += claims.Unjudged
		s.Claims.Supported += claims.Supported
		if g.RetractionUnknown() {
			s.RetractionsUnknown++
		}
		s.Papers.add(new(g.Lead()))
		diagnosis, _ := g.Diagnosed().Diagnose()
		s.Diagnoses.add(diagnosis)
		for _, c := range g {
			s.add(c)
		}
		if g[0].ID == "" {
			s.WithoutID++
		}
	}
	s.IDs = s.Papers.Total - s.WithoutID
}

func (s *Counts) add(c *Citation) {
	s.Total++
	switch c.Status {
	case judge.Verified:
		s.Verified++
	case judge.Exists:
		s.Exists++
	case judge.Mismatch:
		s.Mismatch++
	case judge.NotFound:
		s.NotFound++
	case judge.Invalid:
		s.Invalid++
	case judge.Unlisted:
		s.Unlisted++
	default:
		s.Unchecked++
	}
	if c.Severity() == Doubted {
		s.Warnings++
	}
}

// String summarises the result in a few sentences. It counts papers, so a fault that a text repeats counts once.
func (s Summary) String() string {
	var parts []string
	add := func(n int, label string) {
		if n > 0 {
			parts = append(parts, words.Number(n)+" "+label)
		}
	}
	add(s.Papers.Mismatch, "mismatch")
	add(s.Papers.NotFound, "not found")
	add(s.Papers.Invalid, "invalid")
	add(s.Papers.Unchecked, "unchecked")
	add(s.Papers.Unlisted, "unlisted")
	add(s.Papers.Verified, "verified")
	add(s.Papers.Exists, "existing with no title confirmed")
	text := "No reference was found, so nothing was checked."
	if s.NotChecked > 0 {
		text = "Nothing was checked."
	}
	if s.Total > 0 {
		text = words.Count(s.Total, "citation")
		if s.Papers.Total < s.Total {
			text += " of " + words.Count(s.Papers.Total, "paper")
		}
		text += ": " + strings.Join(parts, ", ")
		if s.Papers.Warnings > 0 {
			text += "; " + words.Number(s.Papers.Warnings) + " with warnings"
		}
		text += "."
	}
	if claims := s.Claims.String(); claims != "" {
		text += " Of what the text says of them: " + claims + "."
	}
	if s.RetractionsUnknown > 0 {
		text += " Retractions were not checked for " + words.Count(s.RetractionsUnknown, "paper") + "."
	}
	if s.Dangling > 0 {
		text += " Cited with no entry: " + words.Count(s.Dangling, "key") + "."
	}
	if s.NotChecked > 0 {
		text += " Not checked: " + words.Count(s.NotChecked, "entry") + " with no arXiv id."
	}
	if s.Unread > 0 {
		text += " Not read: " + words.Count(s.Unread, "file") + "."
	}
	return text
}
