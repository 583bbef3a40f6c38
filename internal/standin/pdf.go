package standin

import (
	"fmt"
	"strings"
)

// Drawing starts a paragraph of PDF operators, which draw within 384 by 200 points. /R is a font.
const Drawing = "% drawing\n"

// PDF sets ASCII paragraphs on pages, in one column. One that starts with "# " is a heading,
// and one that starts with Drawing is a picture.
func PDF(paragraphs ...string) []byte {
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"", // the pages, once they are counted
		"<</Type/Font/Subtype/Type1/BaseFont/Courier>>",
		"<</Type/Font/Subtype/Type1/BaseFont/Courier-Bold>>",
	}
	var pages []string
	for _, content := range pageContents(paragraphs) {
		objects = append(objects, fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content))
		objects = append(objects, fmt.Sprintf(
			"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents %d 0 R/Resources<</Font<</R 3 0 R/B 4 0 R>>>>>>", len(objects)))
		pages = append(pages, fmt.Sprintf("%d 0 R", len(objects)))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", strings.Join(pages, " "), len(pages))

	file := []byte("%PDF-1.4\n")
	table := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, len(file))
}

func pageContents(paragraphs []string) []string {
	const top, bottom, leading = 720, 72, 12 // in points
	escape := strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`)
	contents := []string{""}
	base := top
	for _, paragraph := range paragraphs {
		if strings.HasPrefix(paragraph, Drawing) {
			const height, captionRoom = 200, 5 * leading
			if base < bottom+height+captionRoom {
				contents, base = append(contents, ""), top
			}
			contents[len(contents)-1] += fmt.Sprintf("q 1 0 0 1 72 %d cm\n%s\nQ\n", base-height, paragraph)
			base -= height + 2*leading
			continue
		}
		font := "/R 10"
		text, isHeading := strings.CutPrefix(paragraph, "# ")
		if isHeading {
			font = "/B 12"
		}
		for _, line := range wrapped(text) {
			if base < bottom {
				contents, base = append(contents, ""), top
			}
			contents[len(contents)-1] += fmt.Sprintf("BT %s Tf 72 %d Td (%s) Tj ET\n", font, base, escape.Replace(line))
			base -= leading
		}
		base -= leading
	}
	return contents
}

func wrapped(text string) (lines []string) {
	const width = 64
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
