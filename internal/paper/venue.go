package paper

import (
	"cmp"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

var (
	clauseEnd = lazyregexp.New(`[;,] |\.(?: |$)|https?://\S+`)
	// takenBy leads up to the name of a venue that has the paper.
	takenBy = lazyregexp.New(`(?i)\b(?:accepted|to appear|appear(?:s|ed|ing)|published|presented|forthcoming)\b` +
		`(?:.{0,50}?\b(?:at|in|by|to|on)|:| for)? (?:the )?((?-i:[A-Za-z\d]*[A-Z\d]).*)`)
	// meeting is a name such as "NeurIPS 2024", "CVPR'23" or "(ICML) 2025".
	meeting = lazyregexp.New(`\b([A-Z][A-Za-z-]*[A-Z][a-z]{0,3}(?: Asia)?)(?:\)| Findings)?([ -]?20\d\d| ?['’]\d\d|[12]\d)\b`)
	// pending marks a comment in which only an acceptance names this paper's venue.
	pending = lazyregexp.New(`(?i)submi(?:t|ssion)|(?:under|in|for) (?:peer.)?review|reject`)
	// elsewhere marks a clause whose venue has not taken this paper.
	elsewhere = lazyregexp.New(`(?i)\bnot\b|earlier|previous|prelimin|extend|extension|reproduc|` +
		`short(?:er)? version|challenge|competition|template|\bstyle|format|arxiv`)
	sideTrack = lazyregexp.New(`(?i)workshop|findings|tutorial|co-located|demo (?:track|paper)`)
	// journalName is what comes before the volume, pages and year.
	journalName = lazyregexp.New(`^(?:In:? )?(\d{0,4}[^\d(]+)`)
	// fragment is what is left of a name that was cut at an abbreviation.
	fragment = lazyregexp.New(`^(?:\p{Lu}\p{Ll}{0,4}|[\d\W]+)$`)
)

// Venue is where the record says that a paper appeared or was accepted, in the
// record's own words; "" if it names no place. A side track is always named.
func Venue(p arxiv.Paper) string {
	if !p.ID.IsArxiv() {
		return cmp.Or(p.JournalRef, p.Comment)
	}
	said := tex.ToUnicode(p.JournalRef)
	venue := journalVenue(said)
	if said == "" {
		said = tex.ToUnicode(p.Comment)
		venue = commentVenue(said)
	}
	if venue == "" {
		return ""
	}
	track := strings.ToLower(sideTrack.FindString(said))
	if strings.Contains(strings.ToLower(venue), track) {
		return venue
	}
	return venue + " " + track
}

func commentVenue(comment string) string {
	for _, clause := range clauseEnd.Split(comment, -1) {
		name := ""
		if taken := takenBy.FindStringSubmatch(clause); taken != nil && !fragment.MatchString(taken[1]) {
			name = taken[1]
		} else if meeting.MatchString(clause) && !pending.MatchString(comment) {
			name = clause
		}
		if name != "" && !elsewhere.MatchString(clause) && !pending.MatchString(clause) {
			return shortVenue(name)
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

// shortVenue is the meeting's short name, if the text has one.
func shortVenue(text string) string {
	if name := meeting.FindStringSubmatch(text); name != nil {
		return name[1] + name[2]
	}
	return strings.TrimSpace(text)
}
