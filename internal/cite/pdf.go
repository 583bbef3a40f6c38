package cite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"

	"github.com/papersift/papersift/internal/textfile"
)

func pdfText(ctx context.Context, data []byte) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, pdfTime)
	defer cancel()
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
	if failed := cmd.Wait(); err == nil && failed != nil {
		err = fmt.Errorf("pdftotext failed (%v); the PDF may be damaged or locked, so paste the references as text", failed)
	}
	if err == nil && len(bytes.TrimSpace(text)) == 0 {
		err = errors.New("the PDF has no text, so it may be a scan; run OCR on it first")
	}
	if err != nil {
		return "", err
	}
	return textfile.Decode(text)
}
