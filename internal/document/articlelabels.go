package document

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// entryNumber is too short to be a year.
var entryNumber = lazyregexp.New(`^\d{1,3}$`)

// beginCitation notes the number by which the text cites an entry.
func (h *htmlReader) beginCitation(t tag) func() {
	_, anchor, _ := strings.Cut(t.attribute("href"), "#")
	start := len(h.builder.text)
	return h.beginAndFinish(t, func() {
		shown := bytes.TrimSpace(h.builder.text[min(start, len(h.builder.text)):])
		if entryNumber.Match(shown) {
			h.article.citedAs[anchor] = string(shown)
		}
	})
}

// beginEntry adds the year to an entry that has it only in its label.
func (h *htmlReader) beginEntry(t tag) func() {
	a := h.article
	a.entry = t.attribute("id")
	a.entryYears = nil
	return h.beginAndFinish(t, func() {
		if len(a.entryYears) == 0 {
			return
		}
		if year := strconv.Itoa(a.entryYears[0]); !bytes.Contains(h.builder.text, []byte(year)) {
			h.write(" (" + year + ")")
		}
	})
}

// beginAndFinish opens a tag as any page's, and calls finish just before it ends.
func (h *htmlReader) beginAndFinish(t tag, finish func()) func() {
	end := h.begin(t)
	return func() {
		finish()
		if end != nil {
			end()
		}
	}
}

var withoutBrackets = strings.NewReplacer("[", "", "]", "")

// beginLabel moves a heading's number or an entry's label out of its text.
func (h *htmlReader) beginLabel() func() {
	return func() {
		label := strings.Trim(withoutBrackets.Replace(string(h.builder.text)), " .-")
		if h.block.Kind == Entry {
			h.article.entryYears = words.Years(label)
			label = cmp.Or(h.article.citedAs[h.article.entry], label)
		}
		h.block.Label = label
		h.builder.text, h.block.Spans, h.block.wraps, h.open = h.builder.text[:0], nil, nil, nil
	}
}
