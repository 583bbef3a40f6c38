package verify

import (
	"strings"

	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// unlistedKind is a kind of work that no catalog can be expected to hold.
type unlistedKind struct {
	name  string
	types string // as BibTeX, RIS and CSL name it
	sign  lazyregexp.Regexp
}

var unlistedKinds = []unlistedKind{
	{"a thesis", "phdthesis mastersthesis thesis thes", lazyregexp.New(`(?i)\b(?:thesis|dissertation)\b`)},
	{"a report", "techreport report rprt manual standard patent",
		lazyregexp.New(`(?i)\btech(?:nical|\.) ?rep|\bwhite ?paper\b|\bworking paper\b|\b(?:system|model) card\b`)},
	{"not published", "unpublished manuscript manscpt unpb letter email interview pcomm icomm personal_communication instantmessage document attachment note",
		lazyregexp.New(`(?i)\bunpublished\b|\bin prep|personal communication`)},
	{"software or data", "software computerprogram comp softwareversion dataset data", lazyregexp.New(`(?i)\bgit(?:hub|lab)\b|\bhugging ?face\b|\bkaggle\b|\bR package\b`)},
	{"a web page", "online electronic www webpage elec web blog blogpost post post-weblog article-newspaper", lazyregexp.New(`(?i)\bblog\b|\bsubstack\b|\bforum\b|\blesswrong\b`)},
	{"a book", "book mvbook booklet inbook incollection booksection collection chap chapter",
		lazyregexp.New(`\bISBN\b|\b[Pp]ress\b|\b(?:Springer|Wiley|O'Reilly|McGraw|Prentice|Pearson|Addison|Morgan Kaufmann|Routledge)\b|\bed(?:ition|n)\b`)},
}

// volumes are the types of whole proceedings, which name a venue and are no paper at it.
var volumes = words.Set("proceedings mvproceedings")

var (
	scholarly  = lazyregexp.New(`(?i)openreview|aclanthology|aclweb|proceedings\.|papers\.n|mlr\.|thecvf|ieee|acm\.org|aaai\.org|ijcai|dblp|semanticscholar`)
	periodical = lazyregexp.New(`(?i)\b(?:proc(?:eedings)?|conference|journal|transactions|symposium|colloquium|congress|workshop|advances in)\b`)
)

// unlistedKindOf names the kind of a work that no catalog can be expected to hold, or returns "".
func unlistedKindOf(ref cite.Reference) string {
	if volumes[strings.ToLower(ref.Type)] {
		return "a book"
	}
	if isAtVenue(ref) {
		return ""
	}
	for _, kind := range unlistedKinds {
		if strings.Contains(" "+kind.types+" ", " "+strings.ToLower(ref.Type)+" ") {
			return kind.name
		}
	}
	for _, kind := range unlistedKinds {
		where := afterTitle(ref)
		if kind.name == "a book" && ref.Venue != "" && !ref.IsRecord { // a paper's venue may have a publisher too
			where = ref.Venue
		}
		if kind.sign.MatchString(where + " " + ref.Address) {
			return kind.name
		}
	}
	return ""
}

func afterTitle(ref cite.Reference) string {
	_, after, _ := strings.Cut(ref.Passage, judge.TitleToFind(ref))
	return after
}

func isAtVenue(ref cite.Reference) bool {
	return venue.In(ref.Venue) != "" || periodical.MatchString(afterTitle(ref)) || ref.SaysArxiv
}

// skipReason says why a reference with no arXiv id is not looked for in the catalogs, or returns "".
func skipReason(ref cite.Reference) string {
	switch kind := unlistedKindOf(ref); {
	case ref.DOI != "":
		return ""
	case kind != "":
		return kind
	case judge.TitleToFind(ref) == "":
		return "no title or DOI"
	case !ref.Listed && ref.Venue == "" && !ref.SaysArxiv:
		return "it may be no reference" // and so may be the writer's own words
	case !isAtVenue(ref) && (ref.Venue == "" || len(ref.Authors.Names) == 0) && ref.Address != "" && !scholarly.MatchString(ref.Address):
		return "a web page"
	}
	return ""
}
