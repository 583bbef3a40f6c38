package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

// findByline looks for the names that a reference opens with, or that a field gives.
func (r *reading) findByline() {
	if r.shared {
		return
	}
	start := 0
	for _, f := range r.fields {
		if f.role == document.Authors {
			text, _, _ := strings.Cut(f.of(r.text), "\x00")
			r.setAuthors(names.Field(text), true)
			r.taken = append(r.taken, f.textRange)
			return
		}
		if f.role == document.Work && start == 0 {
			start = f.start
		}
	}
	isOpening := func(c rune) bool { return unicode.IsLetter(c) || c == utf8.RuneError || isQuoteMark(c) }
	start += max(strings.IndexFunc(r.text[start:], isOpening), 0)
	list, end := r.namesAt(start)
	if len(list.Names) == 0 || !r.opensReference(list, textRange{start, end}) {
		return
	}
	r.byline = textRange{start, end}
	r.taken = append(r.taken, r.byline)
	// One bare word and a year may be a product or a venue.
	r.setAuthors(list, list.Evident() || len(list.Names) > 1 || strings.Contains(list.Names[0].Text, " "))
}

// namesAt stops before a title that is in italics or a link.
func (r *reading) namesAt(start int) (list names.List, end int) {
	limit := len(r.text)
	for _, s := range r.spans {
		if s.Start > start && s.Kind != document.Strong && s.Kind != document.Aside && strings.Count(r.text[s.Start:s.End], " ") >= shortestTitle-1 {
			limit = s.Start
			break
		}
	}
	list, rest := names.Leading(r.text[start:limit])
	return list, limit - len(rest)
}

var afterNames = lazyregexp.New(`^['’]?[.,:;]? ?[(\[]?(?:(?:19|20)\d\d|n\.d\.)`)

// opensReference tells a byline from the subject of a sentence, and from capitalised words that are no names.
func (r *reading) opensReference(list names.List, at textRange) bool {
	inOwnLink := r.Start <= at.start && at.start < r.End
	hasInitials := slices.ContainsFunc(list.Names, names.Name.HasInitial)
	if inOwnLink && !r.listed && !hasInitials && len(leftovers(r.text, textRange{min(at.end, r.End), r.End})) == 0 {
		return false // the link's text credits it, in a text that is no reference
	}
	line, _, _ := strings.Cut(r.text[at.end:min(at.end+reach, len(r.text))], "\n")
	runs := leftovers(line, textRange{0, len(line)})
	next := ""
	if len(runs) > 0 {
		next = trimmed(runs[0].of(line))
	}
	isProse := strings.Count(next, " ") > 1 && !startsTitle(next) && !strings.Contains(line[:runs[0].start], ". ")
	switch {
	case isProse && (!hasInitials || list.EtAl && len(list.Names) == 1 && !r.entry):
		return false
	case hasInitials && (list.Evident() || words.HasYear(line) && (strings.IndexAny(line, ".,") == 0 || afterNames.MatchString(line))), len(list.Names) > 2 && list.Evident():
		return true
	case at.start >= r.End && r.Written != "", !r.entry && len(words.Sentences(r.text[at.end:max(r.Start, at.end)])) > maxEntrySentences:
		return false
	case list.EtAl, afterNames.MatchString(line):
		return true
	}
	// A full name or two make a byline only before what reads as a title, or in an entry with a date.
	length := len(strings.Fields(list.Names[0].Text))
	isFullName := length > 1 && length < shortestTitle && strings.IndexAny(line, ".,:") == 0
	hasTitle := readsAsTitle(next, line[:min(len(line), 1)] == "." || len(list.Names) > 1 || r.listed)
	return isFullName && (hasTitle && (line[0] != ':' || r.listed) || r.listed && words.HasYear(line) && !r.isEnclosed(at.start))
}

// maxEntrySentences tells a reference from a paragraph that happens to open with a name.
const maxEntrySentences = 6

func (r *reading) isEnclosed(offset int) bool {
	return slices.ContainsFunc(r.spans, func(s document.Span) bool { return s.Kind <= document.Link && s.Start <= offset && offset < s.End })
}

func (r *reading) setAuthors(list names.List, sure bool) {
	if !list.Affiliations() {
		r.ref.Authors, r.ref.AuthorsSure = list, sure
	}
}

var (
	// creditGap is what may stand between a title and the names after it.
	creditGap = lazyregexp.New(`^["”'’.,:;?\x00\n\t ]*(?:[(\[]\x00+[)\]][,.]? ?)?(?:\(?(?:19|20)\d\d\)?[,.]? )?(?:[-–—|/] )?[^\pL\d\x00]{0,6}?\(?(by )?`)
	// inlineByline is "Vaswani et al." or "Kingma and Ba (2015)", with the year if there is one.
	inlineByline = lazyregexp.New(`((?:(?:van|von|de|der|den) )*\p{Lu}[\pL\x{fffd}'’-]+)(?:( et\.? al\b\.?)(?:['’]s)?(?:,? [(\[]?((?:19|20)\d\d))?| (?:and|&) (\p{Lu}\p{Ll}[\pL'’-]*),? [(\[]?((?:19|20)\d\d))`)
)

// findCredit looks for names elsewhere than at the start: as the link's text, after a title, or in the sentence.
func (r *reading) findCredit() {
	if len(r.ref.Authors.Names) > 0 {
		return
	}
	label := trimmed(r.text[r.Start:r.End])
	if list, rest := names.Leading(label); isByline(label) {
		r.setAuthors(list, list.Evident() || len(list.Names) > 1 || strings.Contains(list.Names[0].Text, " "))
		r.ref.Years = words.Years(rest)
		return
	}
	if !r.findCreditAfterTitle() || !r.ref.AuthorsSure && !r.ref.Credited {
		r.findCreditInSentence()
	}
}

func (r *reading) findCreditAfterTitle() bool {
	for _, title := range r.ref.Titles {
		_, rest, found := strings.Cut(r.text, title.Text)
		if !found || title.Certainty == Doubtful && (title.Form == Linked || !r.entry) {
			continue
		}
		gap := creditGap.FindStringSubmatch(rest)
		list, _ := names.Leading(strings.TrimLeftFunc(rest[len(gap[0]):], func(c rune) bool { return c == ' ' || c > '←' }))
		saysBy := gap[1] != ""
		if !list.Evident() && (!saysBy || len(list.Names) == 0) {
			continue
		}
		// Two names with no initials may be places, and a bare surname a company.
		arePeople := list.EtAl || len(list.Names) > 2 || list.Names[0].HasInitial() || saysBy && strings.Contains(list.Names[0].Text, " ") ||
			!strings.HasPrefix(rest, ",") && list.Evident()
		isEntry := r.entry && len(list.Names) > 1 && list.Names[0].HasInitial() && strings.HasPrefix(r.text, title.Text)
		r.setAuthors(list, arePeople && (title.Certainty > Doubtful || isEntry))
		r.ref.Credited = title.Certainty > Doubtful
		return true
	}
	return false
}

func (r *reading) findCreditInSentence() {
	sentences := words.Sentences(r.text[max(r.Start-reach, 0):r.Start] + "A")
	sentence := strings.TrimSuffix(sentences[len(sentences)-1], "A")
	all := inlineByline.FindAllStringSubmatchIndex(sentence, -1)
	if len(all) == 0 {
		return
	}
	at := all[len(all)-1]
	lead, gap := sentence[:at[0]], sentence[at[1]:]
	parts := inlineByline.FindStringSubmatch(sentence[at[0]:at[1]])
	// In "Adam (Kingma and Ba, 2015) and ResNet", the names are another work's.
	if strings.HasSuffix(lead, "(") && strings.HasPrefix(strings.TrimLeft(gap, "abc"), ")") && r.ref.Name != "" || strings.Contains(gap, ";") {
		return
	}
	// So they are in "Unlike Roe et al. (2015), Mamba", where a new clause begins.
	if _, clause, found := strings.Cut(gap, ","); found && hasLetters(clause) && (ofAnother.MatchString(lead) || comparison.MatchString(lead)) {
		return
	}
	direct := len(words.Split(gap)) <= 1
	if !direct && (len(r.ref.Authors.Names) > 0 || len(all) > 1 || comparison.MatchString(sentence) || hasWords(r.text[r.Start:r.End])) {
		return
	}
	list := names.List{EtAl: parts[2] != ""}
	list.Add(parts[1])
	list.Add(parts[4])
	// "Smith et al. (2020) show in “A Title” that ... (arXiv:...)" is about one paper.
	isSubject := len(words.Split(lead)) <= 1 && len(r.ref.Titles) > 0 && r.ref.Titles[0].Certainty >= Likely
	r.setAuthors(list, direct || isSubject)
	r.ref.Years = words.Years(parts[3] + parts[5])
}
