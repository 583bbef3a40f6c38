package document

import (
	"archive/zip"
	"errors"
	"strconv"
	"strings"
)

// wordReader reads one part of a .docx.
type wordReader struct {
	nested
	targets  map[string]string // of links, by their ids
	numbered map[string]bool   // by a list's id and level
	counts   map[string]int    // likewise
	level    int               // of the paragraph in its list
	styles   []SpanKind        // of the run
	fields   []string          // the instructions of those that are open
}

func (b *builder) readWord(archive *zip.Reader) error {
	numbered, err := b.numberedLists(archive)
	for _, part := range []string{"document", "footnotes", "endnotes"} {
		w := &wordReader{nested: nested{builder: b}, targets: map[string]string{}, numbered: numbered, counts: map[string]int{}}
		err = errors.Join(
			err,
			b.walkPart(archive, "word/_rels/"+part+".xml.rels", xmlVisitor{begin: w.relationship}),
			b.walkPart(archive, "word/"+part+".xml", xmlVisitor{w.begin, w.text, []string{"del", "moveFrom", "Fallback", "pPrChange", "tabs"}}),
		)
	}
	return err
}

func (b *builder) numberedLists(archive *zip.Reader) (map[string]bool, error) {
	numbered := map[string]bool{}
	levels := map[string][]string{} // that are numbered, by the id of a list's style
	var style, level, list string
	err := b.walkPart(archive, "word/numbering.xml", xmlVisitor{begin: func(t xmlTag) func() {
		switch value := t.attribute("val"); t.Name.Local {
		case "abstractNum":
			style = t.attribute("abstractNumId")
		case "lvl":
			level = t.attribute("ilvl")
		case "numFmt":
			if value == "decimal" && len(levels[style]) < 10 {
				levels[style] = append(levels[style], level)
			}
		case "num":
			list = t.attribute("numId")
		case "abstractNumId":
			for _, level := range levels[value] {
				numbered[list+" "+level] = true
			}
		}
		return nil
	}})
	return numbered, err
}

func (w *wordReader) relationship(t xmlTag) func() {
	w.targets[t.attribute("Id")] = t.attribute("Target")
	return nil
}

func (w *wordReader) begin(t xmlTag) (end func()) {
	value := t.attribute("val")
	switch name := t.Name.Local; name {
	case "p":
		w.level = 0
		return w.beginParagraph(Block{})
	case "pStyle":
		if styled := blockOfStyle(value); w.holders == 0 && styled.Kind != Paragraph {
			w.block.Kind, w.block.Level = styled.Kind, styled.Level
		}
	case "ilvl":
		w.level, _ = strconv.Atoi(value)
	case "numId":
		w.listItem(value)
	case "tr":
		return w.hold(Block{Kind: Row})
	case "tc":
		return func() { w.write("\t") }
	case "footnote", "endnote":
		return w.hold(Block{Kind: Footnote, Label: noteLabel(name, t), Bracketed: true})
	case "footnoteReference", "endnoteReference":
		w.write("[" + noteLabel(name, t) + "]")
	case "hyperlink":
		return w.beginSpan(Span{Kind: Link, Target: w.targets[t.attribute("id")], Title: t.attribute("tooltip")})
	case "fldSimple":
		return w.beginSpan(Span{Kind: Link, Target: linkOfField(t.attribute("instr"))})
	case "fldChar":
		w.field(t.attribute("fldCharType"))
	default:
		w.beginInRun(name, value)
	}
	return nil
}

func (w *wordReader) beginInRun(name, value string) {
	isOff := value == "0" || value == "false"
	switch {
	case name == "r":
		w.styles = nil
	case name == "i" && !isOff, name == "rStyle" && value == "Emphasis":
		w.styles = append(w.styles, Emphasis)
	case name == "b" && !isOff, name == "rStyle" && value == "Strong":
		w.styles = append(w.styles, Strong)
	case name == "tab":
		w.write(" ")
	case name == "br", name == "cr":
		w.out.LineBreak()
	case name == "noBreakHyphen":
		w.write("-")
	}
}

func noteLabel(element string, t xmlTag) string {
	if strings.HasPrefix(element, "endnote") {
		return "^e" + t.attribute("id")
	}
	return "^" + t.attribute("id")
}

func (w *wordReader) listItem(list string) {
	if w.holders > 0 || list == "0" || w.block.Kind == Heading {
		return
	}
	if w.block.Kind != Entry {
		w.block.Kind = Item
	}
	w.block.Level = w.level + 1
	if key := list + " " + strconv.Itoa(w.level); w.numbered[key] {
		w.counts[key]++
		w.block.Label = strconv.Itoa(w.counts[key])
	}
}

// field follows one that is spread over several runs: its instruction, and then its text.
func (w *wordReader) field(step string) {
	last := len(w.fields) - 1
	switch {
	case step == "begin" && last < maxDepth:
		w.fields = append(w.fields, "")
	case last < 0:
	case step == "separate" && linkOfField(w.fields[last]) != "":
		w.openSpan(Span{Kind: Link, Target: linkOfField(w.fields[last])})
	case step == "end":
		if linkOfField(w.fields[last]) != "" {
			w.closeSpan(Link)
		}
		w.fields = w.fields[:last]
	}
}

func linkOfField(instruction string) string {
	parts := strings.Fields(instruction)
	if len(parts) < 2 || parts[0] != "HYPERLINK" {
		return ""
	}
	return strings.Trim(parts[1], `"`)
}

func (w *wordReader) text(parent, text string) {
	if last := len(w.fields) - 1; parent == "instrText" && last >= 0 && len(w.fields[last]) < longestArgument {
		w.fields[last] += text
	}
	if parent != "t" {
		return
	}
	for _, kind := range w.styles {
		w.openSpan(Span{Kind: kind})
	}
	w.write(strings.ReplaceAll(text, "\t", " "))
	for _, kind := range w.styles {
		w.closeSpan(kind)
	}
}
