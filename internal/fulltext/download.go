package fulltext

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
)

// Download saves a version's PDF in a folder, and names the file and any copy kept of another there.
func (r *Reader) Download(ctx context.Context, p arxiv.Paper, folder string) (path, backup string, err error) {
	if err := os.MkdirAll(cmp.Or(folder, "."), 0o700); err != nil {
		return "", "", fault.Inputf("cannot make the folder for the PDF: %w; choose another name", err)
	}
	data, err := r.PDF(ctx, p.ID)
	if err != nil {
		return "", "", err
	}
	path = filepath.Join(folder, strings.ReplaceAll(p.ID.String(), "/", "_")+".pdf")
	backup, err = r.config.Saver().Write(ctx, path, data)
	return path, backup, err
}
