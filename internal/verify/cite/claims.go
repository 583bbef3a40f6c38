package cite

import (
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

// text is the scope with its link's label and its id marker.
func (s *scope) text() string {
	if s.label == "" {
		return s.before + idMarker + s.after
	}
	return s.before + labelOpen + s.label + labelClose + idMarker + s.after
}

// reference works out what the scope says of its paper.
func (s *scope) reference() Reference {
	whole := s.text()
	ref := Reference{Line: s.line, Written: s.written, ID: s.id, Fault: s.fault, LeadsTo: s.leadsTo}
	id := ""
	if s.written != "" {
		id = " arXiv:" + s.written
	}
	shown := s.before[max(len(s.before)-reach, 0):] + whole[len(s.before):]
	ref.Passage = words.Clean(strings.NewReplacer("( ", "(", "[ ", "[", "[] ", "").Replace(unmask(strings.Replace(shown, idMarker, id, 1))))
	ref.Passage = strings.TrimLeft(ref.Passage, ")],;. ")

	s = s.withoutOtherWorks()
	topic := ""
	if m := agendaItem.FindStringSubmatch(s.before); m != nil {
		topic = s.before[len(m[0]):]
		if s.before = topic; strings.Count(m[0], "*") == len(m[1]) { // the emphasis goes on
			s.before = m[1] + topic
		}
	}
	whole = s.text()
	ref.Context, ref.Lead, ref.Name = words.Clean(markersToBars.Replace(whole)), markersToBars.Replace(s.before+" "+s.label), s.name()

	entry, leading := entryTitle(strings.TrimLeft(whole, " ,.;)]"))
	if !s.entry && entry.Certainty == Sure && len(words.Sentences(s.before)) > 6 {
		entry.Certainty = Doubtful // a paragraph that happens to open with a name
	}
	ref.Titles, ref.Quotes = s.titles(entry)
	for i, title := range ref.Titles {
		if title.Certainty == Likely && strings.HasPrefix(topic, title.Text) {
			ref.Titles[i].Certainty = Doubtful
		}
	}
	if quotation := cleanTitle(s.quotation); isQuotation(quotation) && len(ref.Quotes) == 0 {
		ref.Quotes = []string{quotation}
	}
	if s.shared {
		return ref
	}
	var dateline string
	ref.Authors, ref.AuthorsSure, dateline = s.authors(leading, entry, ref.Titles)
	if ref.Authors.Affiliations() {
		ref.Authors, ref.AuthorsSure = names.List{}, false
	}
	if len(ref.Authors.Names) == 0 {
		ref.Authors = s.credited(ref.Titles)
		ref.Credited = len(ref.Authors.Names) > 0
	}

	// Only a reference's own years and venue count: prose mentions others.
	if titled := len(ref.Titles) > 0 && ref.Titles[0].Certainty > Doubtful; titled && (s.entry || entry.Certainty == Sure) && len(words.Split(whole)) < 80+3*len(ref.Authors.Names) {
		dateline = strings.Replace(whole, ref.Titles[0].Text, " ", 1)
		if venue := VenueIn(dateline); !describesPaper(dateline) {
			ref.Venue = venue
		}
	}
	for _, year := range yearIn.FindAllString(dateline, 8) {
		n, _ := strconv.Atoi(year)
		ref.Years = append(ref.Years, n)
	}
	return ref
}

var markersToBars = strings.NewReplacer(idMarker, " | ", linkMarker, " | ", labelOpen, " | ", labelClose, " | ")

func unmask(text string) string {
	return strings.NewReplacer(idMarker, "", linkMarker, "", labelOpen, "", labelClose, "", "**", "", "[@", "[").Replace(strings.ToValidUTF8(text, ""))
}

var comparison = lazyregexp.New(`(?i)\b(?:unlike|than|against|builds? on|extends?|follow(?:s|ing)|compared?)\b`)

func describesPaper(text string) bool { return comparison.MatchString(text) }

var (
	authorField = lazyregexp.New(`(?i)(?:^|[|.(] ?| )[*_]*authors?(?:\(s\))?[*_]*:[*_]* *([^|` + idMarker + `]+)`)
	bylineGap   = lazyregexp.New(`^[*_"”'’.,:;?` + idMarker + labelClose + linkMarker + ` ]*(?:[(\[]` + idMarker + `[)\]][,.]? ?)?(?:\((?:19|20)\d\d\)[,.]? )?(?:[-–—|] )?[(*_]*(by )?`)
	// inlineByline is "Vaswani et al." or "Kingma and Ba (2015)", with the year if there is one.
	inlineByline = lazyregexp.New(`((?:(?:van|von|de|der|den) )*\p{Lu}[\pL'’-]+)(?:( \*?et\.? al\b\.?\*?)(?:['’]s)?(?:,? [(\[]?((?:19|20)\d\d))?| (?:and|&) (\p{Lu}\p{Ll}[\pL'’-]*),? [(\[]?((?:19|20)\d\d))`)
)

// authors finds who the paper is credited to, and the text that holds the year of an inline citation.
func (s *scope) authors(leading names.List, entry Title, titles []Title) (list names.List, sure bool, dateline string) {
	whole := s.text()
	if m := authorField.FindStringSubmatch(whole); m != nil {
		return names.Field(m[1]), true, ""
	}
	if entry.Certainty == Sure && len(leading.Names) > 0 || entry.Certainty == Likely && leading.Evident() {
		return leading, true, ""
	}
	if list, rest := names.Leading(cleanTitle(s.label)); len(list.Names) > 0 && isByline(s.label) {
		// One bare word and a year may be a product or a venue.
		return list, list.Evident() || len(list.Names) > 1 || strings.Contains(list.Names[0].Text, " "), rest
	}
	for _, title := range titles {
		_, rest, found := strings.Cut(whole, title.Text)
		if !found || title.Certainty == Doubtful && title.Form == "link" {
			continue
		}
		gap := bylineGap.FindStringSubmatch(rest)
		list, _ := names.Leading(rest[len(gap[0]):])
		if list.Evident() || gap[1] != "" && len(list.Names) == 1 && strings.Contains(list.Names[0].Text, " ") {
			return list, title.Certainty > Doubtful, ""
		}
	}

	sentences := words.Sentences(s.before + "A")
	sentence := strings.TrimSuffix(sentences[len(sentences)-1], "A")
	all := inlineByline.FindAllStringSubmatchIndex(sentence, -1)
	if len(all) == 0 {
		return names.List{}, false, ""
	}
	at := all[len(all)-1]
	byline, gap := sentence[at[0]:at[1]], sentence[at[1]:]
	m := inlineByline.FindStringSubmatch(byline)
	list.Add(m[1])
	list.Add(m[4])
	list.EtAl = m[2] != ""
	// In "Adam (Kingma and Ba, 2015) and ResNet", the names are another work's.
	if strings.HasSuffix(sentence[:at[0]], "(") && strings.HasPrefix(gap, ")") && s.name() != "" {
		return names.List{}, false, ""
	}
	direct := len(words.Split(gap)) <= 1 && !strings.Contains(gap, ";")
	if !direct && (len(all) > 1 || describesPaper(sentence) || s.label != "" || strings.Contains(gap, ";")) {
		return names.List{}, false, ""
	}
	// "Smith et al. (2020) show that ... (arXiv:...)" is about one paper.
	subject := len(words.Split(sentence[:at[0]])) <= 1
	return list, direct || subject && len(titles) > 0 && titles[0].Certainty > Doubtful, m[3] + m[5]
}

// credited reads bare surnames after a title, as in `"Title" by Hinton`.
func (s *scope) credited(titles []Title) (list names.List) {
	if len(titles) == 0 || titles[0].Certainty == Doubtful {
		return list
	}
	_, rest, _ := strings.Cut(s.text(), titles[0].Text)
	if gap := bylineGap.FindStringSubmatch(rest); gap[1] != "" {
		list, _ = names.Leading(rest[len(gap[0]):])
	}
	return list
}
