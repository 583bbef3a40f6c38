package arxiv

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// Standing is how far a paper has come, as its own record says. arXiv checks
// none of it.
type Standing string

// The standings, from most to least settled.
const (
	Published Standing = "published" // the record has a journal reference or a publisher's DOI, or says so
	Accepted  Standing = "accepted"  // the comment says that a venue took it
	Preprint  Standing = "preprint"
	Withdrawn Standing = "withdrawn" // the comment or the start of the abstract reads as a withdrawal notice
	Unknown   Standing = "unknown"   // the id is not arXiv's, and the record names no venue
)

var (
	withdrawalNotice = lazyregexp.New(`(?i)` +
		`(?:^|[.:;!] ?)[(\[]? ?(?:paper |article |manuscript |submission |temporarily )?(?:withdrawn|retracted)(?:$|[.,:;!)\]]| (?:by|due|because|for|as|since|at|pending|owing|to|until|in|after)\b)|` +
		`\b(?:paper|article|manuscript|submission|work|preprint|draft|version|note|report|this) (?:has been|have been|had been|has|is|was|is being|been|will be|should be|needs to be) (?:\w+ly |now |hereby |been )?(?:withdrawn|withdraw|withdrawed|retracted)\b|` +
		`\b(?:withdraw|withdrawing|withdrawn|withdrew|retract|retracting|withdrawal of) (?:this|the|our|my) (?:\w+ )?(?:paper|article|manuscript|submission|work|preprint|draft|version)\b`)
	// A comment is about the record itself, so looser wording counts there.
	withdrawalComment = lazyregexp.New(`(?i)\bwithdrawn\b|^withdraw|[(\[]retracted\b|\bit (?:has been|is|was) retracted\b|\b(?:to|we|i) withdraw\b|\bwithdraw(?:ing)? it\b|\b(?:request\w*|reasons?) (?:for |of |the |a )*withdrawal\b`)
	// The withdrawal of something else: another paper, a part, a conference submission.
	otherWithdrawal = lazyregexp.New(`(?i)\b(?:previous(?:ly)?|earlier|former|supersedes?|replaces?|subsumes?|merge[sd]?|not|claims?|theorem|lemma|section|conjecture|appendix)\b[^.;]{0,60}\bwithdrawn\b|` +
		`\bwithdrawn (?:paper|article|submission|preprint)?\W*(?:arxiv:|\d{4}\.\d{4})|\bwithdrawn from (?:the )?(?-i:[A-Z][A-Za-z]*[A-Z])`)
	// A clause about this paper, whatever came before it: "given an error in Lemma 3, this paper is withdrawn".
	ownWithdrawal = lazyregexp.New(`(?i)(?:[,:]|\b(?:and|so|hence|thus|therefore)) (?:this|the|our) (?:paper|article|manuscript|submission|preprint) (?:has been|is|was) (?:\w+ )?withdrawn$`)

	publishedComment = lazyregexp.New(`(?i)(?:^|[.;,:(] ?|\b(?:was|been|is|and|paper|version) )(?:published|appeared|appears) (?:as|at|in|on|by)\b`)
	acceptedComment  = lazyregexp.New(`(?i)\baccepted\b|\bto appear\b|\bto be (?:published|presented)\b|\bcamera[- ]ready\b|\bin press\b|\bforthcoming in\b`)
	notYetAccepted   = lazyregexp.New(`(?i)\b(?:not|if|once|when|until|unless)\b[^.;,]{0,20}\b(?:accepted|published)\b`)
)

// noticeLength is how far into an abstract a withdrawal notice is looked for.
const noticeLength = 160

// Standing reads the record's own words. The API has no withdrawal flag, so
// Withdrawn means "appears withdrawn", and holds for this version only.
func (p Paper) Standing() Standing {
	claimed := !notYetAccepted.MatchString(p.Comment)
	switch {
	case !p.ID.IsArxiv() && p.JournalRef == "":
		return Unknown
	case !p.ID.IsArxiv():
		return Published
	case p.withdrawn():
		return Withdrawn
	case p.JournalRef != "" || p.hasPublisherDOI() || claimed && publishedComment.MatchString(p.Comment):
		return Published
	case claimed && acceptedComment.MatchString(p.Comment):
		return Accepted
	}
	return Preprint
}

func (p Paper) withdrawn() bool {
	if opening := p.Abstract[:min(len(p.Abstract), noticeLength)]; mentionsWithdrawal(opening) && withdrawalNotice.MatchString(opening) {
		return true
	}
	if !mentionsWithdrawal(p.Comment) {
		return false
	}
	own := otherWithdrawal.ReplaceAllStringFunc(p.Comment, func(clause string) string {
		return " " + ownWithdrawal.FindString(clause)
	})
	return withdrawalNotice.MatchString(own) || withdrawalComment.MatchString(own)
}

func mentionsWithdrawal(s string) bool {
	s = strings.ToLower(s)
	return strings.Contains(s, "withdr") || strings.Contains(s, "retract")
}

// hasPublisherDOI leaves out the DOIs of arXiv, Zenodo and ResearchGate, which
// anyone can get.
func (p Paper) hasPublisherDOI() bool {
	for _, doi := range p.DOIs {
		if registrant, _, _ := strings.Cut(doi, "/"); registrant != "10.48550" && registrant != "10.5281" && registrant != "10.13140" {
			return true
		}
	}
	return false
}
