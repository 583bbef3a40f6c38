package paper

import (
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

var (
	clauseEnd = lazyregexp.New(`[;,] |\.(?: |$)|https?://\S+`)
	// takenBy leads up to the name of a venue that has the paper.
	takenBy = lazyregexp.New(`(?i)\b(?:accepted|to appear|appear(?:s|ed|ing)|published|presented|forthcoming)\b` +
		`(?:.{0,50}?\b(?:at|in|by|to|on)|:| for)? (?:the )?((?-i:[A-Z\d]).*)`)
	// meeting is a name such as "NeurIPS 2024" or "CVPR'23".
	meeting = lazyregexp.New(`\b[A-Z][A-Za-z-]*[A-Z][a-z]{0,3}(?: Asia)?(?:[ -]?20\d\d| ?['’]\d\d)\b`)
	// elsewhere marks a clause whose venue has not taken this paper.
	elsewhere = lazyregexp.New(`(?i)submitted|submission|(?:under|in|for) (?:peer.)?review|reject|\bnot\b|earlier|previous|prelimin|extend|extension|` +
		`short(?:er)? version|challenge|competition|template|\bstyle|format|arxiv`)
	sideTrack = lazyregexp.New(`(?i)workshop|findings|tutorial|co-located|demo`)
	// journalName is what comes before the volume, pages and year.
	journalName = lazyregexp.New(`^(?:In:? )?(\d{0,4}[^\d(]+)`)
)

// Venue is where the record says that a paper appeared or was accepted, in the
// record's own words; "" if it names no place.
func Venue(p arxiv.Paper) string {
	if p.JournalRef != "" {
		return journalVenue(tex.ToUnicode(p.JournalRef))
	}
	for _, clause := range clauseEnd.Split(tex.ToUnicode(p.Comment), -1) {
		if elsewhere.MatchString(clause) {
			continue
		}
		if taken := takenBy.FindStringSubmatch(clause); taken != nil {
			return shortVenue(taken[1])
		}
		if meeting.MatchString(clause) {
			return shortVenue(clause)
		}
	}
	return ""
}

func journalVenue(reference string) string {
	name := journalName.FindStringSubmatch(reference)
	if name == nil || meeting.MatchString(reference) {
		return shortVenue(reference)
	}
	return strings.TrimRight(name[1], " ,;:")
}

// shortVenue is the meeting's short name, with the track if that is not the main one.
func shortVenue(text string) string {
	name := meeting.FindString(text)
	if name == "" {
		return strings.TrimSpace(text)
	}
	return strings.TrimSpace(name + " " + strings.ToLower(sideTrack.FindString(text)))
}
