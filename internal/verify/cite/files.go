package cite

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/textfile"
	"github.com/papersift/papersift/internal/text/words"
)

// Limits on what is read.
const (
	MaxBytes       = 32 << 20  // of one file or text
	maxFiles       = 5000      // in one folder
	maxFolderBytes = 256 << 20 // of one folder's documents, PDFs aside
	pdfTime        = time.Minute
)

// folderExtensions are the files that are read from a folder.
var folderExtensions = words.Set(".bib .bbl .tex .md .markdown .qmd .rmd .rst .org .txt .ris .json .jsonl .csv .tsv .yaml .yml .adoc .html .htm .xhtml .pdf")

// ReadPath reads a file, or every document under a folder. In a folder, a file
// that cannot be read becomes a problem of its own Document and stops nothing.
func ReadPath(ctx context.Context, path string) ([]Document, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, textfile.CannotRead(path, err)
	}
	if !info.IsDir() {
		d, err := readFile(ctx, path)
		return []Document{d}, err
	}
	files, err := documentsUnder(path)
	if err != nil {
		return nil, err
	}
	var documents []Document
	for _, file := range files {
		d, err := readFile(ctx, file)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			d = Document{Name: file, Problems: []string{err.Error()}, Unread: true}
		}
		documents = append(documents, d)
	}
	return documents, nil
}

func documentsUnder(folder string) ([]string, error) {
	var files []string
	var size int64
	// The separator makes the walk enter a folder that is a symbolic link.
	err := filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return textfile.CannotRead(path, err)
		case entry.IsDir() && filepath.Clean(path) != filepath.Clean(folder) && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || !folderExtensions[strings.ToLower(filepath.Ext(path))]:
			return nil
		case len(files) == maxFiles:
			return fault.Inputf("%s is over the limit of %d documents; name a smaller folder", folder, maxFiles)
		}
		info, err := os.Stat(path)
		if err != nil || info.Mode().IsRegular() {
			files = append(files, filepath.Clean(path))
		}
		// A file that is over its own limit will not be read.
		if err == nil && info.Size() <= MaxBytes && !strings.EqualFold(filepath.Ext(path), ".pdf") {
			if size += info.Size(); size > maxFolderBytes {
				return fault.Inputf("the text in %s is over the limit of %d MiB; name a smaller folder", folder, maxFolderBytes>>20)
			}
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fault.Inputf("%s holds no document to read (.bib, .bbl, .tex, .md, .txt, .ris, .json, .csv, .tsv, .yaml, .html or .pdf); name a file instead", folder)
	}
	// A PDF beside its own source would only repeat it.
	sources := slices.Clone(files)
	return slices.DeleteFunc(files, func(file string) bool {
		stem, isPDF := strings.CutSuffix(file, ".pdf")
		return isPDF && slices.Contains(sources, stem+".tex")
	}), err
}

func readFile(ctx context.Context, path string) (Document, error) {
	data, err := progress.Await(ctx, "the content of "+path, func() ([]byte, error) {
		return textfile.ReadBytes(path, MaxBytes)
	})
	if err != nil {
		return Document{}, err
	}
	return ReadBytes(ctx, path, data)
}

// ReadBytes reads a document in any text encoding, or a PDF.
func ReadBytes(ctx context.Context, name string, data []byte) (Document, error) {
	if len(data) > MaxBytes {
		return Document{}, fault.Inputf("the text is over the limit of %d MiB; split it", MaxBytes>>20)
	}
	if bytes.HasPrefix(data, []byte("%PDF-")) {
		text, err := pdfText(ctx, data)
		if ctx.Err() != nil {
			return Document{}, ctx.Err()
		}
		if err != nil {
			return Document{}, fault.Inputf("cannot read %s: %w", name, err)
		}
		return Read(name, text), nil
	}
	text, err := textfile.Decode(data)
	if err != nil || bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return Document{}, fault.Inputf("cannot read %s: %w; save it as plain text, Markdown, HTML or PDF", name, textfile.ErrBinary)
	}
	d := Read(name, text)
	d.Raw = data
	return d, nil
}
