package document

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/disk"
)

// maxPartBytes bounds the XML of a word processor's file, which is mostly markup.
const maxPartBytes = 128 << 20

// xmlTag is a start tag, whose names are taken without their namespaces.
type xmlTag xml.StartElement

func (t xmlTag) attribute(name string) string {
	for _, a := range t.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// xmlVisitor is told of each element, and returns what its end must do. A nil text drops all text.
type xmlVisitor struct {
	begin   func(t xmlTag) (end func())
	text    func(parent, text string)
	ignored []string // elements whose content is not visited
}

// walkPart streams one XML file of an archive. A part that is absent is empty.
func (b *builder) walkPart(archive *zip.Reader, name string, v xmlVisitor) error {
	part, err := archive.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer part.Close()
	// A part that is longer than its header says fails as it is read.
	if info, err := part.Stat(); err != nil || info.Size() > maxPartBytes || info.Size() < 0 {
		return fmt.Errorf("unpacked, it is over the limit of %d MiB", maxPartBytes>>20)
	}
	decoder := xml.NewDecoder(part)
	var open []element
	for count := 1; count%10_000 != 0 || !b.stopped(); count++ {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok && slices.Contains(v.ignored, start.Name.Local) {
			token, err = nil, decoder.Skip()
		}
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) == maxDepth {
				return errTooLarge
			}
			open = append(open, element{token.Name.Local, v.begin(xmlTag(token))})
		case xml.EndElement:
			if end := open[len(open)-1].close; end != nil {
				end()
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if v.text != nil && len(open) > 0 {
				v.text(open[len(open)-1].name, string(token))
			}
		}
	}
	return nil
}

// readOffice reports false for an archive that is no word processor's file.
func (b *builder) readOffice(data []byte) (isDocument bool, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return true, err
	}
	if _, err := fs.Stat(archive, "word/document.xml"); err == nil {
		return true, b.readWord(archive)
	}
	kind, err := archive.Open("mimetype")
	if err != nil {
		return false, nil
	}
	defer kind.Close()
	mimeType, _ := disk.ReadAll("mimetype", kind, 200)
	if bytes.Contains(mimeType, []byte("opendocument.text")) {
		return true, b.readOpenDocument(archive)
	}
	return false, nil
}

// beginParagraph is for a word processor's file, in which each paragraph counts as a line.
func (o *nested) beginParagraph(block Block) (end func()) {
	o.at.Line++
	if o.holders > 0 {
		return func() { o.write(" ") }
	}
	o.paragraph(Paragraph, 0)
	if block.Kind != Paragraph {
		o.block = block
	}
	return o.end
}

// blockOfStyle returns the kind of block that a word processor's built-in style stands for.
func blockOfStyle(name string) Block {
	name = strings.ToLower(strings.NewReplacer("_20_", "", " ", "").Replace(name))
	level, err := strconv.Atoi(strings.TrimPrefix(name, "heading"))
	switch {
	case strings.HasPrefix(name, "heading") && err == nil:
		return Block{Kind: Heading, Level: level}
	case strings.Contains(name, "bibliography") && !strings.Contains(name, "head") && !strings.Contains(name, "title"):
		return Block{Kind: Entry}
	case strings.Contains(name, "caption"):
		return Block{Kind: Caption}
	case strings.Contains(name, "quot"), name == "blocktext":
		return Block{Kind: Quotation}
	case name == "sourcecode", name == "preformattedtext":
		return Block{Kind: Code}
	}
	return Block{}
}
