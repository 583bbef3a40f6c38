package document

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

// outline writes each block as its kind, label and text, and then its spans.
func outline(d Document) string {
	kinds := strings.Fields("paragraph heading item entry footnote row caption quotation code formula fields")
	marks := strings.Fields("emphasis strong literal link image cite aside")
	var lines []string
	for _, b := range d.Blocks {
		line := fmt.Sprintf("%s%s %s", kinds[b.Kind], b.Label, strings.TrimSpace(b.Text))
		for _, s := range b.Spans {
			line += fmt.Sprintf(" {%s %s}", marks[s.Kind], strings.TrimSpace(b.Text[s.Start:s.End]+" "+s.Target))
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func read(t *testing.T, name string, data []byte) Document {
	t.Helper()
	d, err := Reader{Cache: testkit.PDFCache()}.Read(t.Context(), name, data)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestTeXKeepsTheSpaceBesideABrace(t *testing.T) {
	t.Parallel()
	d := read(t, "a.tex", []byte(`\section{A} We {\em boil} {\emph{the}} {\bf water}.`))
	expect.Equal(t, "text", d.Blocks[1].Text, "We boil the water.")
}

const sample = `# Tea

We *boil water* in [a kettle](https://example.org/k).[^1]

1. First cup

| Title | Year |
|-------|------|
| Kettles | 2020 |

[^1]: Or a pot.
`

func TestEveryFormatGivesTheSameBlocks(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"markdown", "html", "docx", "odt"} {
		convert := exec.Command(testkit.Program(t, "pandoc"), "-t", format, "-o", "-")
		if format == "markdown" {
			convert = exec.Command("cat")
		}
		convert.Stdin = strings.NewReader(sample)
		data, err := convert.Output()
		if err != nil {
			t.Fatal(err)
		}
		got := outline(read(t, "a."+format, data))
		for _, want := range []string{
			"heading Tea", "{emphasis boil water} {link a kettle https://example.org/k}", "item1 First cup", "row Kettles\t2020", "Or a pot.",
		} {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", format, want, got)
			}
		}
	}
}

func TestMarkupHasItsLinksAndEmphasisButNoComments(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"a.tex": `We \emph{boil} in \href{https://example.org/k}{a kettle}.% hidden` + "\n\\iffalse hidden \\fi",
		"a.typ": `We _boil_ in #link("https://example.org/k")[a kettle]. // hidden` + "\n/* hidden */",
		"a.rst": "We *boil* in `a kettle <https://example.org/k>`_.\n\n.. hidden\n   hidden",
		"a.org": "We /boil/ in [[https://example.org/k][a kettle]].\n# hidden",
		"a.mdx": "We *boil* in [a kettle][k]. {/* hidden */}\n\n<!-- hidden -->\n\n[k]: https://example.org/k",
	} {
		got := outline(read(t, name, []byte(source)))
		if want := "paragraph We boil in a kettle. {emphasis boil} {link a kettle https://example.org/k}"; strings.ReplaceAll(got, " . ", ". ") != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestALongListKeepsItsLinesAcrossChunks(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for n := 1; n <= 3000; n++ {
		fmt.Fprintf(&text, "%d. A. Roe, [Kettles][k], in a reference that is long enough to be\n   wrapped, 2020.\n", n)
	}
	d := read(t, "a.md", []byte(text.String()+"\n[k]: https://example.org/k\n"))
	if len(d.Blocks) != 3000 {
		t.Fatalf("%d blocks", len(d.Blocks))
	}
	for i, b := range d.Blocks {
		if b.Label != fmt.Sprint(i+1) || b.Line != 2*i+1 || len(b.Spans) != 1 {
			t.Fatalf("block %d: %+v", i, b)
		}
	}
}

// pdfOf makes one page from its content, and from more entries for the page and the trailer.
func pdfOf(content, page, trailer string) []byte {
	pdf, table := "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>" + page + ">>",
		fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content),
		"<</Type/Font/Subtype/Type1/BaseFont/Courier>>",
	} {
		table += fmt.Sprintf("%010d 00000 n \n", len(pdf))
		pdf += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Size 6/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", pdf, table, trailer, len(pdf))
}

func TestAPDFHasItsWordsAndLinkTargetsWithNoOutsideProgram(t *testing.T) {
	t.Setenv("PATH", "")
	const link = "/Annots[<</Subtype/Link/Rect[73 698 122 708]/A<</S/URI/URI(https://arxiv.org/abs/2403.00012)>>>>]"
	d := read(t, "a.pdf", pdfOf("BT /F 10 Tf 12 TL 50 700 Td (See this one on prefer-) Tj T* (ence tuning.) Tj ET", link, ""))
	if got, want := outline(d), "paragraph See this one on preference tuning. {link this one https://arxiv.org/abs/2403.00012}"; got != want || d.Blocks[0].Page != 1 {
		t.Errorf("got %s", got)
	}
}

func zipOf(name string, content []byte) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	file, _ := archive.Create(name)
	_, _ = file.Write(content)
	_ = archive.Close()
	return data.Bytes()
}

func TestWhatIsNotReadIsRefusedByItsCause(t *testing.T) {
	t.Parallel()
	key := strings.Repeat("ab", 32)
	for _, c := range []struct {
		name  string
		data  []byte
		cause string
	}{
		{"scan.pdf", pdfOf("", "", ""), "run OCR"},
		{"cut.pdf", []byte("%PDF-1.4\n1 0"), "damaged"},
		{"locked.pdf", pdfOf("", "", "/ID[<ab><ab>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<"+key+">/U<"+key+">>>"), "encrypted"},
		{"pointer.pdf", []byte("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
		{"pointer.bib", []byte("version https://git-lfs.github.com/spec/v1\r\n"), "git lfs pull"},
		{"error.pdf", []byte("<html>403</html>"), "download that failed"},
		{"table.xlsx", zipOf("[Content_Types].xml", nil), "save it as CSV"},
		{"old.doc", []byte("\xd0\xcf\x11\xe0" + strings.Repeat("\x00\x01", 50)), "save it as .docx"},
		{"figure", []byte("\x89PNG\r\n\x1a\n" + strings.Repeat("\x01", 50)), "image/png"},
		{"huge.docx", zipOf("word/document.xml", make([]byte, 130<<20)), "over the limit of 128 MiB"},
		{"deep.docx", zipOf("word/document.xml", bytes.Repeat([]byte("<a>"), 1000)), "too large"},
		{"ids.txt", bytes.Repeat([]byte("arXiv:2301.00001 arXiv:2301.00002\n"), MaxIDs/2+1), "100,000 citations"},
		{"ids.md", bytes.Repeat([]byte("| 2301.00001 |\n| 2301.00002 |\n"), 1_000_000), "100,000 citations"},
	} {
		if _, err := (Reader{Cache: testkit.PDFCache()}).Read(t.Context(), c.name, c.data); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestCancellingStopsTheReading(t *testing.T) {
	t.Parallel()
	long, err := os.ReadFile(testkit.Data(t, "fulltext/2305.18290v2.pdf"))
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"a.md":  bytes.Repeat([]byte("[1] A. Roe. Kettles. arXiv:2301.00001\n"), 800_000),
		"a.pdf": long,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if d, err := (Reader{Cache: testkit.PDFCache()}).Read(ctx, name, data); err != context.DeadlineExceeded || len(d.Blocks) > 0 {
			t.Errorf("%s: got %v", name, err)
		}
		cancel()
	}
}

// FuzzOffice reads any XML as the body of a Word and of an OpenDocument file.
func FuzzOffice(f *testing.F) {
	f.Add(`<d><p><pStyle val="Heading1"/><numId val="1"/><hyperlink id="a"><r><i/><t>a-</t><br/><t>b</t></r></hyperlink></p>` +
		`<tr><tc><p><fldChar fldCharType="begin"/><instrText>HYPERLINK "a"</instrText><fldChar fldCharType="separate"/></p></tc></tr></d>`)
	f.Add(`<d><list><list-item><p>a<note><p>b</p></note><a href="c"><span style-name="Emphasis">d</span></a></p></list-item></list><h>e</h></d>`)
	f.Fuzz(func(t *testing.T, body string) {
		for part, reader := range map[string]func(*builder, *zip.Reader) error{
			"word/document.xml": (*builder).readWord,
			"content.xml":       (*builder).readOpenDocument,
		} {
			data := zipOf(part, []byte(body))
			archive, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
			b := &builder{ctx: t.Context()}
			_ = reader(b, archive)
			outline(b.finish()) // panics on a span outside its text
		}
	})
}
