package standin

// Where each service is, under the server's address.
const (
	DOIPath      = "/doi"
	CrossrefPath = "/crossref"
	DataCitePath = "/datacite"
	DBLPPath     = "/dblp/sparql"
	ScholarPath  = "/scholar"
	ZoteroPath   = "/zotero"
)

// Addresses gives the value of each setting that points papersift at a server.
func Addresses(base string) map[string]string {
	return map[string]string{
		"api_url":      base + "/api/query",
		"rss_url":      base + "/rss",
		"oai_url":      base + "/oai",
		"paper_url":    base,
		"doi_url":      base + DOIPath,
		"crossref_url": base + CrossrefPath,
		"datacite_url": base + DataCitePath,
		"dblp_url":     base + DBLPPath,
		"scholar_url":  base + ScholarPath,
		"zotero_url":   base + ZoteroPath,
	}
}
