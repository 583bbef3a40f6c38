package cite

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

// Limits on what is read.
const (
	MaxBytes       = document.MaxBytes // of one file or text
	maxFiles       = 5000              // documents in one folder
	maxFolderBytes = 256 << 20         // of one folder's documents, PDFs on disk aside; and of a zip
)

// Files reads citations from files. The zero value writes nothing to disk.
type Files document.Reader

func cannotRead(ctx context.Context, name string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fault.Inputf("cannot read %s: %w", name, err)
}

// ReadPath reads a file, or every document in a folder or a zip. There, a file
// that cannot be read becomes a problem of its own Document and stops nothing.
func (f Files) ReadPath(ctx context.Context, name string) ([]Document, error) {
	documents, err := f.readPath(ctx, name)
	for i := range documents {
		documents[i].Path, _ = filepath.Abs(documents[i].Name) // "" if the working folder has gone
	}
	return documents, err
}

func (f Files) readPath(ctx context.Context, name string) ([]Document, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, disk.CannotRead(name, err)
	}
	if info.IsDir() {
		return f.readFolder(ctx, folder{FS: os.DirFS(name), name: name})
	}
	limit := int64(MaxBytes)
	if strings.EqualFold(filepath.Ext(name), ".zip") {
		limit = maxFolderBytes
	}
	data, err := progress.Await(ctx, "the content of "+name, func() ([]byte, error) { return disk.ReadBytes(name, limit) })
	if err != nil {
		return nil, err
	}
	return f.ReadBytes(ctx, name, data)
}

// ReadBytes reads one document, or those in a zip.
func (f Files) ReadBytes(ctx context.Context, name string, data []byte) ([]Document, error) {
	if document.IsZip(data) {
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err == nil && !document.IsPackage(archive) {
			return f.readFolder(ctx, folder{FS: archive, name: name, packed: true})
		}
	}
	d, err := f.readOne(ctx, name, data)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(disk.Decode(data[:min(len(data), 4096)])) == "" && len(d.Prose)+len(d.References)+len(d.WithoutID) == 0 {
		d.Unread = true
		d.Problems = []string{name + " is empty; check the name, or the program that was to write it"}
	}
	return []Document{d}, nil
}

func (f Files) readOne(ctx context.Context, name string, data []byte) (Document, error) {
	source, err := document.Reader(f).Read(ctx, name, data)
	if err != nil {
		return Document{}, cannotRead(ctx, name, err)
	}
	d, err := Of(ctx, name, source)
	d.Digest = sha256.Sum256(data)
	isEntry := func(ref Reference) bool { return ref.Entry != nil }
	if slices.ContainsFunc(d.References, isEntry) || slices.ContainsFunc(d.WithoutID, isEntry) {
		d.Raw = data
	}
	return d, err
}

// folder is one on disk, or a zip.
type folder struct {
	fs.FS
	name   string
	packed bool
}

func (dir folder) pathOf(file string) string {
	return filepath.Join(dir.name, filepath.FromSlash(file))
}

func (f Files) readFolder(ctx context.Context, dir folder) ([]Document, error) {
	files, skipped, err := dir.list(ctx)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fault.Inputf("%s holds no document that can be read%s; name a file instead", dir.name, butOnly(skipped))
	}
	var documents []Document
	citations, macros := 0, dir.macros(ctx, files)
	for _, file := range files {
		f.Macros = nearestMacros(macros, file)
		d, err := f.readIn(ctx, dir, file)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			d = Document{Name: dir.pathOf(file), Problems: []string{err.Error()}, Unread: true}
		}
		if citations += len(d.References); citations > document.MaxIDs {
			return nil, cannotRead(ctx, dir.name, document.ErrTooManyIDs)
		}
		documents = append(documents, d)
	}
	documents[0].Skipped = skipped
	return documents, nil
}

// macros gathers the definitions in each folder's LaTeX files. One that cannot be read is reported in its turn.
func (dir folder) macros(ctx context.Context, files []string) map[string]document.Macros {
	byFolder := map[string]document.Macros{}
	for _, file := range files {
		if info, err := fs.Stat(dir, file); err == nil && info.Size() <= MaxBytes && path.Ext(file) == ".tex" {
			data, _ := fs.ReadFile(dir, file)
			byFolder[path.Dir(file)] = byFolder[path.Dir(file)].With(ctx, data)
		}
	}
	return byFolder
}

// nearestMacros takes those of a file's folder, or of the closest one above it that has any.
func nearestMacros(macros map[string]document.Macros, file string) document.Macros {
	for file = path.Dir(file); file != "." && len(macros[file]) == 0; {
		file = path.Dir(file)
	}
	return macros[file]
}

func butOnly(skipped []string) string {
	if len(skipped) == 0 {
		return ""
	}
	return ", only " + NameFiles(skipped)
}

// NameFiles lists the first few of some files, documents before the rest.
func NameFiles(files []string) string {
	others := slices.DeleteFunc(slices.Clone(files), document.IsUnreadable)
	documents := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !document.IsUnreadable(file) })
	return words.Some(append(documents, others...))
}

func (f Files) readIn(ctx context.Context, dir folder, file string) (Document, error) {
	name := dir.pathOf(file)
	content, err := dir.Open(file)
	if err != nil {
		return Document{}, disk.CannotRead(name, err)
	}
	defer content.Close()
	data, err := disk.ReadAll(name, content, MaxBytes)
	if err != nil {
		return Document{}, err
	}
	d, err := f.readOne(ctx, name, data)
	if dir.packed { // no patch reaches into an archive
		d.Raw = nil
	}
	return d, err
}

// list returns the files to read, and the paths of those that are of other kinds or a PDF beside its own source.
func (dir folder) list(ctx context.Context) (files, skipped []string, err error) {
	var found []string
	var size int64
	err = fs.WalkDir(dir, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return disk.CannotRead(dir.pathOf(file), err)
		}
		hidden := file != "." && isHidden(entry.Name())
		if entry.IsDir() && hidden {
			return fs.SkipDir
		}
		if entry.IsDir() || hidden {
			return ctx.Err()
		}
		info, err := fs.Stat(dir, file)
		if !document.IsReadable(file) || err == nil && !info.Mode().IsRegular() {
			skipped = append(skipped, dir.pathOf(file))
			return nil
		}
		found = append(found, file)
		// A file that is over its own limit will not be read.
		if err == nil && (dir.packed || info.Size() <= MaxBytes && !strings.EqualFold(path.Ext(file), ".pdf")) {
			size += min(info.Size(), MaxBytes)
		}
		if len(found) > maxFiles {
			return fault.Inputf("%s is over the limit of %d documents; name a smaller folder", dir.name, maxFiles)
		}
		if size > maxFolderBytes {
			return fault.Inputf("the text in %s is over the limit of %d MiB; name a smaller folder", dir.name, maxFolderBytes>>20)
		}
		return nil
	})
	for _, file := range found {
		if stem, isPDF := strings.CutSuffix(file, ".pdf"); isPDF && slices.Contains(found, stem+".tex") {
			skipped = append(skipped, dir.pathOf(file))
		} else {
			files = append(files, file)
		}
	}
	return files, skipped, err
}

// isHidden reports whether a file is hidden, or is left behind by npm, macOS's archiver or an open Word document.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "node_modules" || name == "__MACOSX"
}
