package stored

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
