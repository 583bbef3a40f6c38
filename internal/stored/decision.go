package stored

import "time"

// Decision is a person's word on a citation or a piece of evidence.
type Decision struct {
	Decision string `json:"decision"` // Confirmed, Rejected or ""
	Note     string `json:"note"`
}

// The decisions.
const (
	Confirmed = "confirmed"
	Rejected  = "rejected"
)

// CitationDecision is a decision with what it was about, by which it is found again.
type CitationDecision struct {
	Key string `json:"-"`
	Decision
	Date         time.Time `json:"date,omitzero"`
	EarlierNotes []string  `json:"earlier_notes,omitempty"` // that an edit took text from
	Subject
}

// Subject is a citation as it stood when a person decided on it.
type Subject struct {
	ID        string   `json:"id"`   // on arXiv, without its version; "" if none is cited
	File      string   `json:"file"` // "" for pasted text
	Passage   string   `json:"passage"`
	Sentences []string `json:"sentences"` // that cite it
	// Source is a digest of the documents. While it is the same, other words only mean another reader.
	Source   string    `json:"source"`
	Problems []Problem `json:"problems"`
}

// Problem is an error or a warning that was on show.
type Problem struct {
	Code  string `json:"code"`
	Cited string `json:"cited"`
}
