package report

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/verify"
)

// Patch is the corrections to BibTeX entries that are certain.
type Patch struct {
	Diff      []byte   // unified
	Entries   int      // how many it changes
	Published int      // how many of those become their published version
	Apply     string   // the command that applies it from stdin; "" if there is nothing to apply
	Notes     []string // on what could not be corrected
}

// PatchOptions widen a patch.
type PatchOptions struct {
	// Published also turns the entry of a preprint into its version at a venue.
	Published bool
}

// correctedFile is a document's bytes, and the edits to them.
type correctedFile struct {
	name      string // as the user gave it
	path      string // the real one; "" for a text that came through a pipe
	raw       string
	edits     []udiff.Edit
	entries   int
	published int
}

// NewPatch returns the certain corrections in a result. It names each file by its real path, since git follows no link and leaves no folder.
//
// A patch leaves citation keys, @string definitions and line endings alone. An author list that
// ends in "and others" keeps its length, as does one for a paper with over 100 authors. A new venue
// brings its entry type and year, and the old venue's volume, pages, editors and publisher go.
//
// When a preprint becomes its published version, the key, the authors, eprint and url stay, and the
// preprint's month, volume, pages and DOI go. New fields follow the entry's indentation, alignment
// and quoting, and BibLaTeX's names if it has date or journaltitle.
func NewPatch(v verify.Result, o PatchOptions) Patch {
	var p Patch
	var files, piped []correctedFile
	for _, f := range correctedFiles(v, o, &p.Notes) {
		if f.path == "" {
			piped = append(piped, f)
		} else {
			files = append(files, f)
		}
	}
	if len(files) == 0 && len(piped) == 1 {
		p.add("FILE", piped[0])
		p.Apply = "patch --binary FILE"
		p.Notes = append(p.Notes, "The text came through a pipe, so put its file's name in place of FILE.")
		return p
	}
	for _, f := range piped {
		p.Notes = append(p.Notes, f.name+" has corrections, but came through a pipe; give its file's name to have them in this patch.")
	}
	if len(files) == 0 {
		return p
	}

	here, _ := disk.RealPath(".")
	base := folderOver(files, here)
	for _, f := range files {
		if relative, err := filepath.Rel(base, f.path); err == nil {
			p.add(filepath.ToSlash(relative), f)
		} else {
			p.Notes = append(p.Notes, f.name+" has corrections, but is on another drive; verify it by itself.")
		}
	}
	p.Apply = "git apply"
	if base != here {
		p.Apply = "git -C " + shellWord(base) + " apply"
	}
	return p
}

func correctedFiles(v verify.Result, o PatchOptions, notes *[]string) (files []correctedFile) {
	for d, citations := range v.ByDocument() {
		f := correctedFile{name: d.Name, path: realFile(d.Name), raw: string(d.Raw)}
		if f.path != "" && slices.ContainsFunc(files, func(other correctedFile) bool { return other.path == f.path }) {
			continue
		}
		*notes = append(*notes, f.correct(d, citations, o)...)
		if f.entries > 0 {
			files = append(files, f)
		}
	}
	return files
}

func realFile(name string) string {
	path, err := disk.RealPath(name)
	if err != nil || name == "-" {
		return ""
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return path
}

// folderOver is here if all the files are under it, and else the nearest folder that has them.
func folderOver(files []correctedFile, here string) string {
	holdsAll := func(folder string) bool {
		return !slices.ContainsFunc(files, func(f correctedFile) bool {
			relative, err := filepath.Rel(folder, f.path)
			return err != nil || !filepath.IsLocal(relative)
		})
	}
	if holdsAll(here) {
		return here
	}
	folder := filepath.Dir(files[0].path)
	for !holdsAll(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	return folder
}

func (p *Patch) add(name string, f correctedFile) {
	diff, err := udiff.ToUnified(diffLabel("a/"+name), diffLabel("b/"+name), f.raw, f.edits, udiff.DefaultContextLines)
	if err != nil {
		p.Notes = append(p.Notes, fmt.Sprintf("%s has corrections, but they could not be made a patch: %v.", f.name, err))
		return
	}
	p.Diff = append(p.Diff, diff...)
	p.Entries += f.entries
	p.Published += f.published
}

// diffLabel ends in a tab, which lets the name hold spaces. An odder name is quoted as in C.
func diffLabel(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsControl(r) || r == '"' || r == '\\' }) {
		return name + "\t"
	}
	var quoted strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	return `"` + quoted.String() + `"`
}

var plainWord = lazyregexp.New(`^[\w/.+-]+$`)

func shellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case runtime.GOOS == "windows":
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
