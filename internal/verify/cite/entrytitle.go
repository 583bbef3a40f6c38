package cite

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// fieldEnd is where a title stops when nothing encloses it.
	fieldEnd = lazyregexp.New(`(?: [-–—|·] |—| ?[(\[<]? ?(?:[` + idMarker + linkMarker + labelOpen + `]|(?i:arxiv(?: preprint| e-print|\b))|CoRR\b)|` +
		`,? [(\[](?:[^()\[\]]{0,60}[ ,])?(?:19|20)\d\d[a-z]?[)\]]|, (?:[A-Z][a-z]{2,8}\.? )?(?:19|20)\d\d[a-z]?(?:[.,;]|$)|,? [Ii]n:? (?:\*|Proc|Advances)| \[Preprint\]|\[(?:[JCMDR]|[A-Z]{1,2}/OL)\]| by \p{Lu}[\pL.]* (?:\p{Lu}\.|et al|and |\p{Lu}\pL+(?:,| and | et al|\.| \(|$)))`)
	afterAuthors = lazyregexp.New(`^([.,:;'’)\]* ]*|[*_]* [-–—|] )(\(?(?:(?:19|20)\d\d[a-z]?|n\.d\.)(?:,? \pL+\.?(?: \d+)?)?\)|(?:19|20)\d\d[a-z]?[.,])?([.,:* ]*(?:[-–—] )?)`)
	coinedName   = lazyregexp.New(`^\S{3,}\p{Lu}\S*$`)
	yearAnchor   = lazyregexp.New(`^.{5,}?(?:\. (?:19|20)\d\d[a-z]?|\((?:19|20)\d\d[a-z]?\))\. `)
)

// entryTitle reads text as a reference that opens with its authors, and returns them too.
func entryTitle(text string) (Title, names.List) {
	text = strings.TrimLeft(text, "*_ ")
	authors, rest := names.Leading(text)
	if len(authors.Names) == 0 {
		if anchor := yearAnchor.FindString(text); strings.Count(anchor, ",") > 1 && titleCase(anchor) {
			return Title{Text: titleAtStart(text[len(anchor):]), Certainty: Sure, Form: "entry"}, authors
		}
		return Title{}, authors
	}
	if name := authors.Names[0].Text; strings.HasPrefix(text, name+": ") && coinedName.MatchString(name) {
		title := titleAtStart(text)
		return Title{Text: title, Certainty: certaintyOf(title, false), Form: "entry"}, names.List{}
	}
	gap := afterAuthors.FindStringSubmatch(rest)
	// A name that could not be read cuts the list short; the year or the quoted title says where it really ends.
	if gap[2] == "" && strings.HasPrefix(rest, ",") && authors.Evident() {
		if anchor := yearAnchor.FindString(rest); anchor != "" && titleCase(anchor) && !strings.ContainsAny(anchor, `"“`+idMarker) {
			authors.EtAl = true
			return Title{Text: titleAtStart(rest[len(anchor):]), Certainty: Sure, Form: "entry"}, authors
		}
		if quote := strings.IndexAny(rest, `"“`); quote > 4 && strings.Count(rest[:quote], ",") > 1 && titleCase(rest[:quote]) {
			authors.EtAl = true
			return Title{Text: titleAtStart(rest[quote:]), Certainty: Sure, Form: "entry"}, authors
		}
	}
	rest = rest[len(gap[0]):]
	title := Title{Text: titleAtStart(rest), Form: "entry"}
	enclosed := strings.IndexAny(rest, `"“‘'`+labelOpen) == 0 || strings.HasSuffix(gap[0], "*")
	stopped := strings.Contains(gap[1]+gap[3], ".") || strings.HasSuffix(strings.TrimSuffix(text[:len(text)-len(rest)], " "), ".")
	initialled := authors.Evident() && !authors.EtAl
	all := words.Split(title.Text)
	switch {
	case len(all) == 0 || isWhereabouts(title.Text) || !enclosed && isByline(title.Text) || !enclosed && !startsTitle(title.Text) && (!stopped || authors.EtAl && gap[0] == " "):
		return Title{}, authors
	case describes(title.Text) && !titleCase(title.Text) && !enclosed, len(all) < 3 && labelWords[all[len(all)-1]]:
		title.Certainty = Doubtful
	case (authors.Evident() || gap[2] != "") && (stopped || enclosed) && !(enclosed && len(all) < 3 && !stopped), initialled:
		title.Certainty = Sure
	default:
		title.Certainty = certaintyOf(title.Text, stopped || enclosed)
	}
	return title, authors
}

// titleAtStart returns the title that text opens with.
func titleAtStart(text string) string {
	text = strings.TrimLeft(withoutIcons(text), "*_ ")
	for _, enclosing := range []lazyregexp.Regexp{quoted, emphasised} {
		if at := enclosing.FindStringIndex(text); at != nil && at[0] == 0 {
			return cleanTitle(strings.Trim(text[:at[1]], "'‘’ ,.;:"))
		}
	}
	if end := fieldEnd.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	title := ""
	for _, sentence := range words.Sentences(text) {
		if title != "" && venueOpening.MatchString(sentence) {
			break
		}
		// "Is it real? A study" is one title.
		if title += sentence; !strings.ContainsAny(sentence[max(len(sentence)-2, 0):], "?!") {
			break
		}
	}
	title, _, _ = strings.Cut(title, "*.")
	return cleanTitle(title)
}

var venueOpening = lazyregexp.New(`^(?:\*|In[ :]|Proc|Advances|Journal|Trans|IEEE|ACM|Nature|Science|Preprint|URL|Available|\d)`)
