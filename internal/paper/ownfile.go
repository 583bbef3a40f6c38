package paper

import (
	"strings"

	"github.com/papersift/papersift/arxiv"
)

// OwnFile is a PDF that the user opened by its path. It becomes a paper of the
// library only when they highlight, note or mark it.
type OwnFile struct {
	Path   string `json:"path"`   // absolute
	Digest string `json:"digest"` // SHA-256 of its bytes, in hex
	Title  string `json:"title"`
}

const ownFilePrefix = "ref:pdf-"

// ID is the same wherever the file lies, and on every machine.
func (f OwnFile) ID() arxiv.ID { return arxiv.ID{Base: ownFilePrefix + f.Digest[:12]} }

// MayBeOwnFile reports whether an id has the form of OwnFile.ID.
func MayBeOwnFile(id string) bool { return strings.HasPrefix(id, ownFilePrefix) }

// Entry returns an entry for the file, which any that is imported for the same work replaces.
func (f OwnFile) Entry() Entry {
	e := EntryOf(Work{Title: f.Title})
	e.Digest = f.Digest
	return e
}

// Record has the title, which is all that is known.
func (f OwnFile) Record() arxiv.Paper { return f.Entry().Record(f.ID()) }
