package paper

// Publication is a paper's version at a venue, as a bibliography names it. Its title may hold TeX.
type Publication struct {
	Type   PublicationType `json:"type"`
	Title  string          `json:"title,omitempty"` // only if it is not the preprint's
	Venue  string          `json:"venue"`
	Year   int             `json:"year"`
	DOI    string          `json:"doi"`
	URL    string          `json:"url"`    // of the catalog's record
	Source string          `json:"source"` // the catalog
	Location
}

// PublicationType is BibTeX's type of entry.
type PublicationType string

// The types.
const (
	InJournal     PublicationType = "article"
	InProceedings PublicationType = "inproceedings"
	InBook        PublicationType = "incollection"
)

// VenueField is the BibTeX field that names the venue.
func (t PublicationType) VenueField() string { return venueFields[string(t)] }
