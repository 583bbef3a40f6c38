package judge

import "cmp"

// Status is the outcome for one citation. Statuses and findings are stored in audits and shown to programs, so their values must stay.
type Status string

// The first three are failures.
const (
	Mismatch  Status = "mismatch"  // the paper exists, with a finding of level Error
	NotFound  Status = "not_found" // arXiv answered properly and has no such paper
	Invalid   Status = "invalid"   // offered as an arXiv id, but cannot be one
	Unchecked Status = "unchecked" // no reliable answer could be had
	Unlisted  Status = "unlisted"  // every catalog answered and none has it, which proves little
	Exists    Status = "exists"    // the paper exists, and no cited title confirms it
	Verified  Status = "verified"  // the cited title is its title, or nearly
)

// Fails reports whether the citation is known to be wrong.
func (s Status) Fails() bool { return s == Mismatch || s == NotFound || s == Invalid }

// Level is how much a finding weighs.
type Level string

// Only an Error changes a status.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Note    Level = "note"
)

// Finding is one difference, with both of its sides.
type Finding struct {
	Code    string `json:"code"`
	Level   Level  `json:"level"`
	Message string `json:"message"`
	Cited   string `json:"cited"`
	Actual  string `json:"actual"`
	Source  string `json:"source,omitempty"` // the catalog that Actual is from, if not arXiv
	// File and Line are set if it is about a citing sentence, which may be far from the entry.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`

	differing [2]string // of two lists of authors, the names that only one has
}

// Difference is Cited and Actual, cut down to the names that differ if they are lists of authors. Either may then be "".
func (f Finding) Difference() (cited, actual string) {
	if f.differing == [2]string{} {
		return f.Cited, f.Actual
	}
	return f.differing[0], f.differing[1]
}

// Side names the catalog that Actual is from.
func (f Finding) Side() string { return cmp.Or(f.Source, "arXiv") }

// AgainstRecord reports whether Actual is a record's side. A link and a key are the document's own affair.
func (f Finding) AgainstRecord() bool { return f.Code != "link" && f.Code != "key" }

// IsNearTitle reports a cited title that is within a word or two of the record's.
func (f Finding) IsNearTitle() bool { return f.Message == titleFindings[titleNear].message }
