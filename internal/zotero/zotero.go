// Package zotero exchanges papers with the Zotero on the user's machine, through its local API.
//
// Both ways start by reading the whole library. A pull turns items into entries for the
// library's import. A push only creates items, and so cannot change or remove one.
package zotero

import (
	"net/http"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
)

// Zotero is safe for concurrent use.
type Zotero struct {
	config    config.Config
	library   *library.Library
	http      *http.Client
	userAgent string
}

// New makes no request. client may be nil.
func New(cfg config.Config, l *library.Library, client *http.Client, version string) *Zotero {
	return &Zotero{config: cfg, library: l, http: directClient(client), userAgent: "papersift/" + version}
}

// Status is what became of an item or a paper.
type Status string

// The statuses.
const (
	Added       Status = "added"
	Updated     Status = "updated"
	Present     Status = "present"
	Skipped     Status = "skipped"
	Failed      Status = "failed"
	Unsent      Status = "unsent"
	Unconfirmed Status = "unconfirmed" // sent, with no answer
)

// Outcome is one line of a Result.
type Outcome struct {
	Status    Status `json:"status"`
	ID        string `json:"id"` // the paper's
	Title     string `json:"title"`
	ZoteroKey string `json:"zotero_key"`
	Detail    string `json:"detail"`
	Note      Status `json:"note,omitempty"` // of a note that a push had to write
}

// Result accounts for every item of a pull, or every paper of a push.
type Result struct {
	Collection string    `json:"collection"` // its path; "" for the whole library
	Items      []Outcome `json:"items"`
	Notes      []string  `json:"notes"`
	// Unchecked is the arXiv ids that a pull could not ask arXiv about.
	Unchecked []string `json:"unchecked,omitempty"`
}

// Count returns how many items have a status, and how many of their notes.
func (r Result) Count(status Status) (items, notes int) {
	for _, o := range r.Items {
		if o.Status == status {
			items++
		}
		if o.Note == status {
			notes++
		}
	}
	return items, notes
}
