package fulltext

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext/latexml"
	"github.com/papersift/papersift/internal/fulltext/pdfpaper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Thresholds for taking a text as the paper's.
const (
	leastBodyChars  = 200
	openingChars    = 8000 // hold the title and the abstract
	titleShare      = 0.7
	abstractShare   = 0.6
	isAbstractShare = 0.8 // of a paragraph's words, if it is the abstract
)

// unusable is why the HTML was passed over.
type unusable struct {
	why string
	// doubt is set if the HTML may yet be there. It is the error to give if the PDF is not.
	doubt error
	// partial is what the HTML has of the paper, which is given if there is no PDF.
	partial *Text
}

// fetchHTML returns a text, or why the PDF must do, or an error that the PDF would meet too.
func (r *Reader) fetchHTML(ctx context.Context, p arxiv.Paper) (*Text, unusable, error) {
	page, err := r.fetch(ctx, HTML, p.ID)
	switch {
	case err == nil:
		text, why := fromHTML(p, page)
		return text, why, ctx.Err()
	case errors.Is(err, errAbsent):
		return nil, unusable{why: "arXiv has no HTML of this version"}, nil
	case arxiv.HasCode(err, arxiv.CodeTooLarge):
		return nil, unusable{why: "arXiv's HTML is too large", doubt: err}, nil
	}
	return nil, unusable{}, err
}

func (r *Reader) insteadOfHTML(ctx context.Context, p arxiv.Paper, html unusable) (*Text, error) {
	text, err := r.fromPDF(ctx, p)
	isMissing := fault.KindOf(err) == fault.NoFullText
	switch {
	case isMissing && html.partial != nil:
		html.partial.Notes = append(html.partial.Notes, fmt.Sprintf("%s, and %v.", html.why, err))
		return html.partial, nil
	case isMissing && html.doubt != nil:
		return nil, html.doubt
	case isMissing:
		return nil, fmt.Errorf("%s, and %w", html.why, err)
	case err != nil:
		return nil, err
	}
	text.Notes = append(text.Notes, html.why+", so this is the text of the PDF: its maths and tables are flattened, and its sections are guessed.")
	text.RetryAt = r.nextTry(html.doubt != nil, 0)
	return text, nil
}

func fromHTML(p arxiv.Paper, page []byte) (*Text, unusable) {
	blocks, err := latexml.Read(page)
	if err != nil {
		return nil, withoutArticle(p, page, err)
	}
	a := assemble(p, HTML, blocks)
	switch {
	case a.bodyChars() < leastBodyChars:
		return nil, unusable{why: "arXiv's HTML stops before the paper's body"}
	case !opensAs(p, a.title, a.Passages):
		return nil, unusable{why: "arXiv's HTML has another text than this paper's"}
	case lacksSections(p.ID, blocks):
		return nil, unusable{why: "arXiv's HTML lacks some of the paper's sections", partial: &a.Text}
	case len(a.References) == 0:
		a.Notes = append(a.Notes, "arXiv's HTML has no list of references, so it may be incomplete; the PDF may have more.")
	}
	return &a.Text, unusable{}
}

// withoutArticle tells arXiv's own pages, which settle that there is no HTML, from those that settle nothing.
func withoutArticle(p arxiv.Paper, page []byte, cause error) unusable {
	switch {
	case errors.Is(cause, latexml.ErrCutShort):
		return unusable{why: "The HTML arrived cut short", doubt: errNotThePaper}
	case bytes.Contains(page, []byte("ltx_")):
		return unusable{why: "arXiv's conversion to HTML failed"}
	case isCaptcha(page):
		return unusable{why: "A captcha came in place of the HTML", doubt: errCaptcha}
	case share(p.Title, string(page)) >= titleShare && share(p.Abstract, string(page)) >= abstractShare:
		return unusable{why: "arXiv's HTML is in its authors' own markup"}
	}
	return unusable{why: "Another page came in place of the HTML", doubt: errNotThePaper}
}

func isCaptcha(page []byte) bool { return bytes.Contains(bytes.ToLower(page), []byte("captcha")) }

// bodyChars leaves out what a conversion that failed still has.
func (a *assembler) bodyChars() (count int) {
	untitled := 0
	for _, passage := range a.Passages {
		switch {
		case passage.Kind == Footnote, passage.Section == frontTitle, strings.EqualFold(passage.Section, abstractTitle):
		case passage.Section == mainTitle && a.Source == HTML:
			untitled += len(passage.Text)
		default:
			count += len(passage.Text)
		}
	}
	return count + max(untitled-longestKeywords, 0)
}

// share is how many of part's significant words are in whole, from 0 to 1.
func share(part, whole string) float64 {
	wanted := words.Stems(tex.Plain(part))
	return float64(words.Shared(wanted, words.Stems(whole))) / float64(max(len(wanted), 1))
}

// opensAs reports whether a text starts as a paper should. It allows for a title or an abstract that was reworded, but not for both.
func opensAs(p arxiv.Paper, printedTitle string, passages []Passage) bool {
	opening := printedTitle
	for _, passage := range passages {
		if len(opening) < openingChars {
			opening += " " + passage.Section + " " + passage.Text
		}
	}
	return share(p.Title, opening) >= titleShare || share(p.Abstract, opening) >= abstractShare
}

func (r *Reader) fromPDF(ctx context.Context, p arxiv.Paper) (*Text, error) {
	data, err := r.PDF(ctx, p.ID)
	if fault.KindOf(err) == fault.NoFullText && p.Standing() == arxiv.Withdrawn {
		return nil, fmt.Errorf("its record says that it is withdrawn: %w", err)
	}
	if err != nil {
		return nil, err
	}
	pages, err := pdf.Read(ctx, data, r.config.PDFCache())
	switch {
	case ctx.Err() != nil, errors.Is(err, pdf.ErrNoReader):
		return nil, cmp.Or(ctx.Err(), err)
	case errors.Is(err, pdf.ErrTooLarge): // of which a busy machine can be the cause
		return nil, arxiv.Errorf(arxiv.CodeTooLarge, "the PDF of %s needs too much time or memory; save it with papersift download", p.ID)
	}
	a := assemble(p, PDF, pdfpaper.Blocks(pages))
	if err != nil || a.bodyChars() < leastBodyChars {
		return nil, fault.Mark(fault.NoFullText, fmt.Errorf("the PDF of %s has no text that can be read, as with a scan; save it with papersift download", p.ID))
	}
	if !opensAs(p, a.title, a.Passages) {
		a.Notes = append(a.Notes, "The text does not open with this paper's title or abstract, so it may be garbled.")
	}
	return &a.Text, nil
}

// PDF returns a version's file.
func (r *Reader) PDF(ctx context.Context, id arxiv.ID) ([]byte, error) {
	if !id.IsArxiv() {
		_, data, err := r.attached(ctx, id)
		return data, err
	}
	data, err := r.store.Body(ctx, id.String(), PDF)
	if data != nil && !r.config.Refresh || err != nil {
		return data, err
	}
	data, err = r.fetch(ctx, PDF, id)
	const edge = 2048 // within which a PDF's marks of its start and end are
	starts := bytes.Contains(data[:min(len(data), edge)], []byte("%PDF-"))
	ends := bytes.Contains(data[max(len(data)-edge, 0):], []byte("%%EOF"))
	switch {
	case errors.Is(err, errAbsent):
		return nil, fault.Mark(fault.NoFullText, fmt.Errorf("arXiv has no PDF of %s; see %s", id, id.AbsURL()))
	case err != nil:
		return nil, err
	case !starts && isCaptcha(data):
		return nil, errCaptcha
	case !starts || !ends:
		return nil, errNotThePaper
	}
	_ = r.store.SaveBody(context.WithoutCancel(ctx), id.String(), PDF, data) // it is only a cache
	return data, nil
}

// Download saves a version's PDF in a folder, and names the file and any copy kept of another there.
func (r *Reader) Download(ctx context.Context, p arxiv.Paper, folder string) (path, backup string, err error) {
	if err := os.MkdirAll(cmp.Or(folder, "."), 0o700); err != nil {
		return "", "", fault.Inputf("cannot make the folder for the PDF: %w; choose another name", err)
	}
	data, err := r.PDF(ctx, p.ID)
	if err != nil {
		return "", "", err
	}
	path = filepath.Join(folder, disk.SafeName(p.ID.String(), '_')+".pdf")
	backup, err = r.config.Saver().Write(ctx, path, data)
	return path, backup, err
}
