package latexml

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/words"
)

// writer gathers text into blocks.
type writer struct {
	blocks     []document.Block
	footnotes  []document.Block // that wait for their block to end
	block      document.Block
	text       document.Buffer
	holders    int  // open elements whose paragraphs all belong to one block
	runIn      bool // the next paragraph goes on from a title or a label
	inFootnote bool
}

// write makes one space of any run of white space.
func (w *writer) write(text string) {
	for _, r := range words.Normalise(text) {
		if unicode.IsSpace(r) {
			w.text.Space()
		} else {
			w.text = utf8.AppendRune(w.text, r)
		}
	}
}

func (w *writer) verbatim(text string) { w.text = append(w.text, text...) }

// paragraphEdge starts a paragraph, unless the block holds several or is still waiting for its text.
func (w *writer) paragraphEdge() {
	switch kind := w.block.Kind; {
	case w.runIn:
	case w.holders == 0 && len(w.text) > 0:
		w.end()
	case w.holders == 0:
	case kind == document.Entry, kind == document.Row:
		w.write(" ")
	default:
		w.text.LineBreak()
	}
}

func (w *writer) start(block document.Block) {
	w.end()
	w.block = block
}

func (w *writer) end() {
	block := w.block
	block.Text = strings.TrimRight(string(w.text), " \n")
	w.block, w.text = document.Block{}, w.text[:0]
	if strings.TrimSpace(block.Text) != "" || block.Kind == document.Heading && block.Label != "" {
		w.blocks = append(w.blocks, block)
	}
	w.blocks, w.footnotes = append(w.blocks, w.footnotes...), nil
}

// footnote sets the block aside while read writes the note, which will follow it.
func (w *writer) footnote(label string, read func()) {
	outer := *w
	*w = writer{block: document.Block{Kind: document.Footnote, Label: label}, holders: 1, inFootnote: true}
	read()
	w.end()
	outer.footnotes = append(outer.footnotes, w.blocks...)
	*w = outer
}
