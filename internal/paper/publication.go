package paper

// Publication is a paper's version at a venue, as a bibliography names it. Its title may hold TeX.
type Publication struct {
	Type   string `json:"type"`            // BibTeX's: article, inproceedings or incollection
	Title  string `json:"title,omitempty"` // only if it is not the preprint's
	Venue  string `json:"venue"`
	Year   int    `json:"year"`
	DOI    string `json:"doi"`
	URL    string `json:"url"`    // of the catalog's record
	Source string `json:"source"` // the catalog
	Location
}
