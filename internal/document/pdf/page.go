package pdf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// pageReader asks PDFium about one page. After an error, its answers are zero.
type pageReader struct {
	*Document
	page   requests.Page
	text   references.FPDF_TEXTPAGE
	units  []uint16       // the page's text, as PDFium counts it
	ranges [][2]int       // of each line, in units
	edits  map[int]string // what some units are read as
	boxes  map[int]box    // of the units that have been measured
	err    error
}

func (d *Document) reader(index int) *pageReader {
	page := requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: index}}
	return &pageReader{Document: d, page: page, edits: map[int]string{}, boxes: map[int]box{}}
}

// failure returns an error if any call has failed.
func (r *pageReader) failure() error {
	if r.err == nil {
		return nil
	}
	return fmt.Errorf("page %d of the PDF is damaged, or needs over %d MiB of memory; get it again, or leave that page out", r.page.ByIndex.Index+1, maxMemory>>20)
}

// answer keeps the first error, so that a run of calls needs one check.
func answer[Request, Response any](r *pageReader, call func(*Request) (*Response, error), request Request) *Response {
	if r.err == nil {
		response, err := call(&request)
		if r.err = err; err == nil {
			return response
		}
	}
	return new(Response)
}

// readPage leaves out the given numbers, and adds what it sees to seen.
func (d *Document) readPage(index int, without []edgeNumber, seen *margins) (Page, error) {
	r := d.reader(index)
	r.text = answer(r, d.engine.FPDFText_LoadPage, requests.FPDFText_LoadPage{Page: r.page}).TextPage
	count := answer(r, d.engine.FPDFText_CountChars, requests.FPDFText_CountChars{TextPage: r.text}).Count
	if count > 0 {
		text := answer(r, d.engine.FPDFText_GetText, requests.FPDFText_GetText{TextPage: r.text, Count: count}).Text
		r.units = utf16.Encode([]rune(text))
	}
	r.placeAccents()
	for _, n := range without {
		r.leaveOut(n)
	}
	page := r.lines()
	seen.add(r, page, index)
	r.addLinks(page)
	answer(r, d.engine.FPDFText_ClosePage, requests.FPDFText_ClosePage{TextPage: r.text})
	return page, r.failure()
}

// isLineHyphen reports the characters by which PDFium stands for a hyphen and the line's end after it.
func isLineHyphen(unit uint16) bool { return unit == 0x02 || unit == 0xfffe }

func (r *pageReader) lines() (page Page) {
	start := 0
	for i := 0; i <= len(r.units); i++ {
		hyphenated := i < len(r.units) && isLineHyphen(r.units[i])
		if i < len(r.units) && r.units[i] != '\n' && !hyphenated {
			continue
		}
		from, to := r.trimmed(start, i)
		start = i + 1
		if from == to {
			continue
		}
		line := r.measure(from, to)
		if hyphenated {
			line.Text += "-"
		}
		page = append(page, line)
		r.ranges = append(r.ranges, [2]int{from, to})
	}
	return page
}

func (r *pageReader) trimmed(from, to int) (start, end int) {
	for from < to && r.units[from] <= ' ' {
		from++
	}
	for from < to && r.units[to-1] <= ' ' {
		to--
	}
	return from, to
}

func (r *pageReader) textOf(from, to int) string {
	var text strings.Builder
	for at := from; at < to; at++ {
		if edit, found := r.edits[at]; found {
			text.WriteString(string(utf16.Decode(r.units[from:at])) + edit)
			from = at + 1
		}
	}
	return text.String() + string(utf16.Decode(r.units[from:to]))
}

func (r *pageReader) charAt(unit int) int {
	request := requests.FPDFText_GetCharIndexFromTextIndex{TextPage: r.text, NTextIndex: unit}
	return max(answer(r, r.engine.FPDFText_GetCharIndexFromTextIndex, request).CharIndex, 0)
}

func (r *pageReader) originOf(char int) (x, y float64) {
	origin := answer(r, r.engine.FPDFText_GetCharOrigin, requests.FPDFText_GetCharOrigin{TextPage: r.text, Index: char})
	return origin.X, origin.Y
}

// box is the width that a character takes on its baseline.
type box struct{ left, right, base float64 }

func (r *pageReader) boxOf(unit int) box {
	b, known := r.boxes[unit]
	if !known {
		char := r.charAt(unit)
		b.left, b.base = r.originOf(char)
		request := requests.FPDFText_GetLooseCharBox{TextPage: r.text, Index: char}
		b.right = float64(answer(r, r.engine.FPDFText_GetLooseCharBox, request).Rect.Right)
		r.boxes[unit] = b
	}
	return b
}

// measure takes the size from a letter in the middle, since a line may open with a footnote's mark.
func (r *pageReader) measure(from, to int) Line {
	middle := (from + to) / 2
	middle += max(slices.IndexFunc(r.units[middle:to], func(u uint16) bool { return unicode.IsLetter(rune(u)) }), 0)
	for r.units[middle] <= ' ' {
		middle++
	}
	first, letter, last := r.charAt(from), r.charAt(middle), r.charAt(to-1)
	line := Line{Text: r.textOf(from, to)}
	line.Left, _ = r.originOf(first)
	line.Right, _ = r.originOf(last)
	_, line.Base = r.originOf(letter)
	line.Size, line.Turned = r.typeOf(letter)
	line.Bold = r.isBold(letter) && r.isBold(first) && r.isBold(last)
	return line
}

func (r *pageReader) typeOf(char int) (size float64, turned bool) {
	size = answer(r, r.engine.FPDFText_GetFontSize, requests.FPDFText_GetFontSize{TextPage: r.text, Index: char}).FontSize
	matrix := answer(r, r.engine.FPDFText_GetMatrix, requests.FPDFText_GetMatrix{TextPage: r.text, Index: char}).Matrix
	along, up := float64(matrix.A), float64(matrix.B)
	return size * math.Hypot(along, up), math.Abs(up) > math.Abs(along)
}

func (r *pageReader) isBold(char int) bool {
	font, err := r.engine.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: r.text, Index: char})
	if err != nil { // a character may have no font
		return false
	}
	name := strings.ToLower(font.FontName)
	return slices.ContainsFunc([]string{"bold", "medi", "bx"}, func(sign string) bool { return strings.Contains(name, sign) })
}

func (r *pageReader) addLinks(page Page) {
	for position := 0; r.err == nil; {
		found := answer(r, r.engine.FPDFLink_Enumerate, requests.FPDFLink_Enumerate{Page: r.page, StartPos: position})
		if found.Link == nil || found.NextStartPos == nil {
			break
		}
		position = *found.NextStartPos
		action := answer(r, r.engine.FPDFLink_GetAction, requests.FPDFLink_GetAction{Link: *found.Link}).Action
		if action == nil {
			continue
		}
		url := answer(r, r.engine.FPDFAction_GetURIPath, requests.FPDFAction_GetURIPath{Document: r.handle, Action: *action}).URIPath
		if url == nil {
			continue
		}
		if box := answer(r, r.engine.FPDFLink_GetAnnotRect, requests.FPDFLink_GetAnnotRect{Link: *found.Link}).Rect; box != nil {
			r.addLink(page, *box, *url)
		}
	}
	for _, line := range page {
		slices.SortStableFunc(line.Links, func(a, b Link) int { return a.Start - b.Start })
	}
}

// addLink marks the text under a box. A link over none, such as an icon's, goes to the nearest line.
func (r *pageReader) addLink(page Page, box structs.FPDF_FS_RECTF, url string) {
	left, right := float64(box.Left), float64(box.Right)
	bottom, top := float64(min(box.Bottom, box.Top)), float64(max(box.Bottom, box.Top))
	distance := func(l Line) float64 {
		return max(bottom-l.Base, l.Base-top, 0) + max(l.Left-right, left-l.Right, 0)
	}
	if len(page) == 0 {
		return
	}
	// A box may be set too high or too low, so a line near it that shows the address comes first.
	ending := url[strings.LastIndexByte(url, '/')+1:]
	for i, line := range page {
		if at := strings.Index(line.Text, ending); at >= 0 && len(ending) > 7 && distance(line) < 2*line.Size {
			start := strings.LastIndexByte(line.Text[:at], ' ') + 1
			page[i].Links = append(line.Links, Link{start, at + len(ending), url})
			return
		}
	}
	nearest := distance(slices.MinFunc(page, func(a, b Line) int { return cmp.Compare(distance(a), distance(b)) }))
	for i, line := range page {
		if distance(line) != nearest {
			continue
		}
		from, to := r.ranges[i][0], r.ranges[i][1]
		offsetAt := func(x float64) int {
			count := sort.Search(to-from, func(n int) bool {
				origin, _ := r.originOf(r.charAt(from + n))
				return origin >= x
			})
			return len(r.textOf(from, from+count))
		}
		start := offsetAt(left - 0.5)
		page[i].Links = append(line.Links, Link{start, max(offsetAt(right-1.5), start), url})
	}
}
