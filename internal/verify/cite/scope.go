package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// scope is the part of a block that speaks of one id, with the id as its only id marker.
type scope struct {
	placed
	before, after string   // the masked text on each side of the id and its label
	entry         bool     // the block is about this paper alone, as a list item is
	shared        bool     // other ids stand right beside it, so the text may be about any of them
	head          string   // the heading or list item that it hangs under
	remarks       []string // text that is known to be no title
	quotation     string   // a block quotation that it is the source of
}

const (
	reach      = 700      // bytes of running text on each side of an id
	entryReach = 16 << 10 // an entry can open with hundreds of authors
)

// scopesOf shares a block's text out among its ids. Text between two ids goes
// to the later one, unless the sentence puts its ids first.
func scopesOf(b *block) []*scope {
	text, ids := b.masked, mergeRepeats(b)
	ends := sentenceEnds(text)
	sentenceOf := func(at int) (start, end int) {
		i, exact := slices.BinarySearch(ends, at)
		if exact {
			i++
		}
		if i > 0 {
			start = ends[i-1]
		}
		return start, ends[min(i, len(ends)-1)]
	}
	var scopes []*scope
	idsFirst := false
	for first := 0; first < len(ids); {
		last := first
		for last+1 < len(ids) && ids[last+1].label == "" && adjacent(text[min(ids[last].upTo, ids[last+1].from):ids[last+1].from]) {
			last++
		}
		from, upTo := ids[first].from, ids[last].upTo
		sentenceStart, _ := sentenceOf(from)
		_, sentenceEnd := sentenceOf(upTo - 1)
		start, end := 0, len(text)
		if first > 0 {
			_, start = sentenceOf(ids[first-1].upTo - 1)
		}
		if sameSentence := start > from; !sameSentence {
			idsFirst = ids[first].label == "" && opensDescription.MatchString(text[upTo:min(upTo+12, len(text))]) &&
				(from-sentenceStart < 30 && len(words.Split(text[sentenceStart:from])) < 3 || strings.HasSuffix(strings.TrimSpace(text[:from]), ":"))
		} else if start = min(ids[first-1].upTo, from); idsFirst {
			start = from
		}
		if last+1 < len(ids) {
			if end = sentenceEnd; ids[last+1].from < end {
				if end = upTo; idsFirst {
					end = max(ids[last+1].from, upTo)
				}
			}
		}
		alone := first == 0 && last == len(ids)-1
		limit := reach
		if alone {
			limit = entryReach
		}
		for _, id := range ids[first : last+1] {
			scopes = append(scopes, &scope{
				placed: id, remarks: b.remarks, shared: last > first && id.label == "",
				before: strings.ToValidUTF8(text[max(start, from-limit):from], ""),
				after:  strings.ToValidUTF8(text[upTo:min(end, upTo+reach)], ""),
				entry:  alone && (b.kind != paragraph && b.kind != quotation || len(ends) < 3 && len(text) < 400),
			})
		}
		first = last + 1
	}
	return scopes
}

var opensDescription = lazyregexp.New(`^[\])*]*(?::| [-–—|(]|,? ["“*])`)

// adjacent reports whether a gap between two ids has no words of its own.
func adjacent(gap string) bool {
	return len(gap) < 12 && !slices.ContainsFunc(words.Split(gap), func(w string) bool { return w != "and" && w != "or" })
}

// mergeRepeats makes one citation of an id that a reference gives twice, as "arXiv:" and as an address.
func mergeRepeats(b *block) []placed {
	var ids []placed
	for _, id := range b.ids {
		if n := len(ids) - 1; n >= 0 && ids[n].samePaper(id.mention) && id.from-ids[n].upTo < 250 && (len(words.Split(id.label)) < 3 || len(words.Split(ids[n].label)) < 3) {
			if len(words.Split(id.label)) >= 3 {
				ids[n].from, ids[n].upTo, ids[n].label = id.from, id.upTo, id.label
			}
			if ids[n].id.Version == 0 {
				ids[n].mention = id.mention
			}
			continue
		}
		ids = append(ids, id)
	}
	return ids
}

// sentenceEnds never cuts a link's label or a quoted question, and keeps an id that follows a full stop with the sentence before it.
func sentenceEnds(text string) []int {
	var ends []int
	end, depth, quotes := 0, 0, 0
	for _, sentence := range words.Sentences(text) {
		end += len(sentence)
		depth += strings.Count(sentence, labelOpen) - strings.Count(sentence, labelClose)
		if quotes += strings.Count(sentence, `"`) + strings.Count(sentence, "“") + strings.Count(sentence, "”"); quotes%2 == 1 &&
			(strings.HasSuffix(sentence, "? ") || strings.HasSuffix(sentence, "! ")) {
			continue
		}
		quotes = 0
		if rest := text[end:]; depth == 0 && !strings.HasPrefix(rest, "("+idMarker) && !strings.HasPrefix(rest, "["+idMarker) {
			ends = append(ends, end)
		}
	}
	return append(slices.DeleteFunc(ends, func(e int) bool { return e == len(text) }), len(text))
}

const maxGroup = 8

// widen takes in the neighbouring blocks of an id that stands almost alone, as
// in a heading followed by lines for the authors and the link.
func (s *scope) widen(blocks []*block, at int) {
	b := blocks[at]
	bare := len(words.Split(s.before+" "+s.after+" "+s.label)) <= 5
	if byline, lead, found := strings.Cut(s.before, " | "); found && isByline(cleanTitle(byline)) {
		rest, _, _ := strings.Cut(s.after, " | ")
		bare = len(words.Split(lead+" "+rest+" "+s.label)) <= 5
	}
	if at > 0 && blocks[at-1].kind == quotation && len(blocks[at-1].ids) == 0 && strings.IndexAny(b.masked, "—–-") == 0 {
		s.quotation = blocks[at-1].masked
	} else if before, _, found := cutLast(s.before, "—", "–", "--"); b.kind == quotation && (found || bare) {
		s.quotation = before
	}
	labelled := fieldLabel.MatchString(b.masked)
	if b.kind == tableRow || b.label != "" && b.indent == 0 || !bare && !labelled {
		return
	}
	// "Paper:" may label a title or just a link.
	titled := titleLabel.MatchString(b.masked) && !bare
	labelled = labelled && !titleLabel.MatchString(b.masked)
	var group []string
	for i := at - 1; !titled && i >= max(at-maxGroup, 0) && len(blocks[i].ids) == 0; i-- {
		above := blocks[i]
		group = append([]string{words.Shorten(above.masked, entryReach)}, group...)
		parent := above.kind == heading || above.kind == listItem && (above.indent < b.indent || above.label != "")
		if parent || titleLabel.MatchString(above.masked) || strings.HasPrefix(strings.ToLower(strings.TrimLeft(above.masked, "*_")), "title") ||
			!fieldLabel.MatchString(above.masked) && above.kind == paragraph && strings.HasPrefix(above.masked, "**") {
			if next := at + 1; next < len(blocks) && len(blocks[next].ids) > 0 && blocks[next].indent == b.indent && blocks[next].kind == b.kind &&
				!blocks[next].ids[0].samePaper(s.mention) && !labelled {
				return // a heading over a list of ids names a topic
			}
			s.head, s.before, s.entry = words.Shorten(above.masked, reach), strings.Join(group, " | ")+" | "+s.before, true
			break
		}
	}
	for i := at + 1; i < min(at+maxGroup, len(blocks)) && len(blocks[i].ids) == 0 && fieldLabel.MatchString(blocks[i].masked); i++ {
		if (s.head != "" || titled) && titleLabel.MatchString(blocks[i].masked) {
			break
		}
		s.after += " | " + words.Shorten(blocks[i].masked, reach)
	}
}

func cutLast(text string, separators ...string) (before, after string, found bool) {
	for _, separator := range separators {
		if i := strings.LastIndex(text, separator); i >= 0 {
			return text[:i], text[i+len(separator):], true
		}
	}
	return text, "", false
}
