package cite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/textfile"
)

func pdfText(ctx context.Context, data []byte) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, pdfTime)
	defer cancel()
	defer progress.IfSlow(ctx, "pdftotext")()
	cmd := exec.CommandContext(ctx, "pdftotext", "-enc", "UTF-8", "-", "-")
	cmd.Stdin = bytes.NewReader(data)
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("reading a PDF needs pdftotext, which is not installed; install Poppler (poppler-utils), or paste the references as text")
	}
	if err != nil {
		return "", err
	}
	text, err := textfile.ReadAll("its text", output, MaxBytes)
	if err != nil {
		cancel()
	}
	failed := cmd.Wait()
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "", fmt.Errorf("pdftotext did not finish within %s; paste the references as text", pdfTime)
	}
	if err == nil && failed != nil {
		err = fmt.Errorf("pdftotext failed (%v); the PDF may be damaged or locked, so paste the references as text", failed)
	}
	if err == nil && len(bytes.TrimSpace(text)) == 0 {
		err = errors.New("the PDF has no text, so it may be a scan; run OCR on it first")
	}
	if err != nil {
		return "", err
	}
	decoded, err := textfile.Decode(text)
	return withoutPageBreaks(decoded), err
}

// midSentenceBreak is a page's number and its end, after a line that does not end a sentence.
var midSentenceBreak = lazyregexp.New(`[\pL,:-]\n+\d{1,4}\n+\f`)

// withoutPageBreaks rejoins a reference that runs on to the next page. Lines keep their numbers.
func withoutPageBreaks(text string) string {
	return midSentenceBreak.ReplaceAllStringFunc(text, func(match string) string {
		last, _, _ := strings.Cut(match, "\n")
		return last + strings.Repeat(softBreak, strings.Count(match, "\n")-1) + "\n"
	})
}
