package document

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Limits on one document.
const (
	MaxBytes = 32 << 20
	MaxIDs   = 100_000
)

// ErrTooManyIDs is found before the text is parsed, which would take long.
var ErrTooManyIDs = fmt.Errorf("it is over the limit of %s citations; verify it in parts", words.Number(MaxIDs))

var errTooLong = fmt.Errorf("it is over the limit of %d MiB; split it", MaxBytes>>20)

var readable = words.Set(`bib bibtex biblatex bbl tex ltx md markdown mdx qmd rmd typ rst org adoc txt text ris json jsonl ndjson
	csv tsv yaml yml cff ipynb html htm xhtml pdf docx odt`)

// unreadable gives, for each kind of document that is not read, the kind to save it as.
var unreadable = map[string]string{
	"doc": ".docx", "pages": ".docx", "wpd": ".docx", "epub": "PDF",
	"ppt": "PDF", "pptx": "PDF", "odp": "PDF", "key": "PDF", "ps": "PDF", "djvu": "PDF", "dvi": "PDF",
	"xls": "CSV", "xlsx": "CSV", "ods": "CSV", "numbers": "CSV", "enl": "RIS",
}

func extensionOf(name string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")) }

// IsReadable reports whether a file's extension is of a kind that is read.
func IsReadable(name string) bool { return readable[extensionOf(name)] }

// IsUnreadable reports the name of a document, such as a spreadsheet, of a kind that is not read.
func IsUnreadable(name string) bool { return unreadable[extensionOf(name)] != "" }

// IsPackage reports whether a zip is one document, such as a .docx, and not an archive of several.
func IsPackage(archive *zip.Reader) bool {
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool {
		return f.Name == "[Content_Types].xml" || f.Name == "mimetype" || f.Name == "word/document.xml"
	})
}

// Reader reads documents. The zero value writes nothing to disk.
type Reader struct {
	// Cache is a folder for the PDF reader's compiled code.
	Cache string
	// Macros are those of the other files in a LaTeX document's folder.
	Macros Macros
}

// Read parses a file. Its kind is told from its content, with the name as a hint. An error says what the user can do.
func (r Reader) Read(ctx context.Context, name string, data []byte) (Document, error) {
	b := &builder{ctx: ctx, inherited: r.Macros}
	extension := extensionOf(name)
	opening := data[:min(len(data), 1024)]
	var err error
	switch {
	case len(data) > MaxBytes:
		err = errTooLong
	case bytes.HasPrefix(opening, []byte("version https://git-lfs.")):
		err = errors.New("it is a Git LFS pointer, and not the file itself; run git lfs pull")
	case bytes.HasPrefix(opening, []byte("%PDF-")), extension == "pdf" && bytes.Contains(opening, []byte("%PDF-")):
		var pages []pdf.Page
		pages, err = pdf.Read(ctx, data, r.Cache)
		b.readPDF(pages)
	case IsZip(data):
		err = b.readArchived(data, extension)
	default:
		err = b.readBytes(data, extension)
	}
	return b.result(err)
}

// ReadText is Read for what is known to be text.
func ReadText(ctx context.Context, name, text string) (Document, error) {
	if len(text) > MaxBytes {
		return Document{}, errTooLong
	}
	b := &builder{ctx: ctx}
	return b.result(b.readText(disk.Decode([]byte(text)), extensionOf(name)))
}

// IsZip reports whether data starts as a zip does.
func IsZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

func (b *builder) result(err error) (Document, error) {
	d := b.finish()
	if b.stopped() {
		return Document{}, b.ctx.Err()
	}
	return d, err
}

func (b *builder) readArchived(data []byte, extension string) error {
	isDocument, err := b.readOffice(data)
	if err != nil {
		return fmt.Errorf("it is damaged or too large (%w); save it again", err)
	}
	if !isDocument {
		return notText(data, extension)
	}
	return nil
}

func notText(data []byte, extension string) error {
	kind, _, _ := strings.Cut(http.DetectContentType(data), ";")
	switch {
	case unreadable[extension] != "":
		return fmt.Errorf("a .%s file is not read; save it as %s", extension, unreadable[extension])
	case extension == "docx":
		return errors.New("it has a password, or is not a Word file; save it as .docx with no password")
	case strings.Contains(kind, "zip") || strings.Contains(kind, "rar") || extension == "tar":
		return errors.New("it is an archive of a kind that is not read; unpack it")
	case kind != "application/octet-stream":
		return fmt.Errorf("it is not a text file, but %s; give text, Markdown, HTML, Word or PDF", kind)
	}
	return errors.New("it is not a text file; save it as plain text, Markdown, HTML, Word or PDF")
}

func (b *builder) readBytes(data []byte, extension string) error {
	text := disk.Decode(data)
	if isBinary(text) {
		return notText(data, extension)
	}
	if slices.Contains([]string{"pdf", "docx", "odt"}, extension) {
		if !mention.Has(text) {
			return fmt.Errorf("it is not a .%s file, whatever its name; it may be a download that failed", extension)
		}
		extension = ""
	}
	b.doc.Lossy = strings.ContainsRune(text, utf8.RuneError) && !utf8.Valid(data)
	return b.readText(text, extension)
}

// isBinary reports whether text has more control characters than text copied from a PDF or a terminal would.
func isBinary(text string) bool {
	opening := strings.TrimRight(text[:min(len(text), 4096)], "\x00")
	controls := 0
	for i := range len(opening) {
		isPadding := opening[i] == 0 && i > 0 && opening[i-1] == 0
		if isPadding || opening[i] < ' ' && !strings.ContainsRune("\x00\t\n\f\x1b", rune(opening[i])) {
			controls++
		}
	}
	return controls > 2+len(opening)/50
}

var (
	risStart  = lazyregexp.New(`(?m)^TY {1,2}- ?`)
	htmlStart = lazyregexp.New(`(?i)^\s*(?:<\?xml[^>]*>\s*)?(?:<!--(?s:.*?)-->\s*)*<(?:!doctype html|html|body|ol|ul|table|div id="refs")\b`)
	texStart  = lazyregexp.New(`(?m)^\s*\\(?:bibitem|documentclass|entry\{|begin\{(?:thebibliography|document)\})`)
	texNote   = lazyregexp.New(`(?m)^[ \t]*%.*`)
)

func sameLine(line int) int { return line }

func (b *builder) readText(text, extension string) error {
	normal := words.Normalise(text)
	err := b.readNormalised(normal, extension)
	if normal != text {
		b.keepAsWritten(text, extension)
	}
	return err
}

func (b *builder) readNormalised(text, extension string) error {
	if hasTooManyIDs(text) {
		return ErrTooManyIDs
	}
	b.doc.Text = text
	if !readable[extension] || extension == "txt" || extension == "text" {
		extension = ""
	}
	err := b.readData(text, extension, sameLine)
	if err == nil {
		return nil
	}
	if extension != "" && err != errNotData {
		b.problem(0, fmt.Sprintf("is not valid %s (%v), so it was read as plain text and titles may have been missed", strings.ToUpper(extension), err))
	}
	opening := text[:min(len(text), 64<<10)]
	isMarkdown := slices.Contains([]string{"md", "markdown", "mdx", "qmd", "rmd"}, extension)
	switch {
	case risStart.MatchString(opening) && (extension == "ris" || strings.Contains(text, "\nER ")):
		b.readRIS(text)
	case strings.Contains(extension, "htm"), !isMarkdown && htmlStart.MatchString(opening):
		b.readHTML(text)
	case extension == "tex", extension == "ltx", extension == "bbl", extension == "" && texStart.MatchString(opening):
		b.readTeX(b.readBiber(b.readBibTeX(text, sameLine)))
	case extension == "csv", extension == "tsv":
		b.readCSV(text)
	default:
		b.readProse(text, extension)
	}
	return nil
}

func (b *builder) readHTML(text string) {
	b.at.Line = 1
	page := &htmlReader{nested: nested{builder: b}}
	page.read(text)
	b.end()
	b.shortenOwnLinks(cmp.Or(page.own, b.ownAddress(page.anchors)))
	b.readPrintedBibTeX()
}

// readPrintedBibTeX turns into records the entries that a page shows as text.
func (b *builder) readPrintedBibTeX() {
	blocks := b.doc.Blocks
	b.doc.Blocks = nil
	for _, block := range blocks {
		lineOf := func(int) int { return block.Line }
		if !strings.HasPrefix(block.Text, "@") || b.readBibTeX(block.Text, lineOf) == block.Text {
			b.doc.Blocks = append(b.doc.Blocks, block)
		}
	}
}

// readProse reads Markdown and its kin, which may hold BibTeX. A % then starts a comment.
func (b *builder) readProse(text, extension string) {
	rest := b.readBibTeX(text, sameLine)
	if rest != text || strings.HasPrefix(extension, "bib") {
		rest = texNote.ReplaceAllStringFunc(rest, func(comment string) string {
			b.omit(comment)
			return ""
		})
	}
	rest, sourceLines := withoutPageBreaks(b.asMarkdown(b.readFrontMatter(rest), dialects[extension]))
	b.readMarkdown(rest, func(line int) int {
		if sourceLines == nil {
			return line
		}
		return int(sourceLines[min(line, len(sourceLines))-1])
	})
}

func (b *builder) readFrontMatter(text string) (rest string) {
	matter, body, closed := strings.Cut(text, "\n---")
	if !closed || !strings.HasPrefix(matter, "---\n") || strings.HasPrefix(matter, "---\n\n") || b.readData(matter, frontMatter, sameLine) != nil {
		return text
	}
	return lineFeeds(matter) + "\n" + body
}

// hasTooManyIDs reports whether text is over MaxIDs. An id that a citation repeats counts once. It reads in steps, so as to stop early.
func hasTooManyIDs(text string) bool {
	const shortest, step = len("0704.0001 "), 64 << 10
	var last mention.ID
	count := 0
	for from := 0; len(text) > shortest*MaxIDs && from < len(text) && count <= MaxIDs; {
		to := min(from+step, len(text))
		to += strings.IndexAny(text[to:], " \n") + 1
		for _, id := range mention.Find(text[from:to]) {
			if !id.SamePaper(last) || id.Start-last.End > 0 && strings.Contains(text[from+min(last.End, id.Start):from+id.Start], "\n\n") {
				count++
			}
			last = id
		}
		from = to
	}
	return count > MaxIDs
}

// TextOf is what Document.Text would be for some bytes.
func TextOf(data []byte) string { return words.Normalise(disk.Decode(data)) }
