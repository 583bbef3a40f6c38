package paper

import (
	"net/url"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// DOIID is the id of a paper that has a DOI and no arXiv id.
func DOIID(doi string) arxiv.ID { return arxiv.ID{Base: "doi:" + strings.ToLower(doi)} }

// RefID is the id of a paper that has only its entry.
func RefID(key string) arxiv.ID { return arxiv.ID{Base: "ref:" + key} }

var (
	wholeDOI = lazyregexp.New(`(?i)^(?:doi:? ?|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?(10\.\d{4,9}/\S+)$`)
	link     = lazyregexp.New(`(?i)^(?:https?://|www\.)\S+$|^(?:[a-z0-9-]+\.)+[a-z]{2,}/\S+$`)
	doiInURL = lazyregexp.New(`[/=:](10\.\d{4,9}/[^?#&\s]+)`)
	// arxivInURL is an id as the sites that mirror or discuss arXiv's papers put it in an address.
	arxivInURL = lazyregexp.New(`(?i)[/=:](\d{4}\.\d{4,5}(?:v\d+)?)(?:\.pdf)?(?:$|[/?#&])`)
	// pageOfWork is what publishers put after a DOI in an address.
	pageOfWork = lazyregexp.New(`(?i)(?:\.pdf|\.html?|/(?:full|abstract|e?pdf|html|meta|fulltext)(?:\.html)?|/)+$`)
	// rxivVersion is the version, and the view, in an address of bioRxiv or medRxiv.
	rxivVersion = lazyregexp.New(`^(10\.1101/[\d.]+)v\d.*`)
	anthology   = lazyregexp.New(`(?i)^(?:https?://)?(?:www\.)?(?:aclanthology\.org|aclweb\.org/anthology)/(?:\w/\w\d\d/)?([a-z]\d\d-\d{4}|\d{4}\.[a-z0-9-]+\.\d+)(?:v\d)?(?:\.pdf|\.bib|/)?(?:[?#].*)?$`)
	nature      = lazyregexp.New(`(?i)^(?:https?://)?(?:www\.)?nature\.com/articles/([a-z0-9.-]+?)(?:\.pdf|/)?(?:[?#].*)?$`)
)

// IsLink reports whether text is one web address.
func IsLink(text string) bool { return link.MatchString(strings.TrimSpace(text)) }

// ParseID reads any of our ids: what arxiv.ParseID does, a DOI, a link that names one, or "ref:KEY".
// The error has arxiv.CodeBadID.
func ParseID(text string) (arxiv.ID, error) {
	id, err := arxiv.ParseID(text)
	if err == nil {
		return id, nil
	}
	text = words.Clean(text)
	if key, found := strings.CutPrefix(text, "ref:"); found && IsUsableKey(key) {
		return RefID(key), nil
	}
	if doi := DOIIn(text); doi != "" {
		return DOIID(doi), nil
	}
	if m := arxivInURL.FindStringSubmatch(text); m != nil && IsLink(text) {
		if named, err := arxiv.ParseID(m[1]); err == nil {
			return named, nil
		}
	}
	switch shown := words.Shorten(text, 120); {
	case IsLink(text) && !mention.IsArxivs(text):
		return id, arxiv.Errorf(arxiv.CodeBadID, "the link %q cannot be resolved: it holds no DOI or arXiv id, and papersift does not read that site. "+
			"Search for the paper's title, or give its DOI; to keep it, you can also add its PDF or its BibTeX entry", shown)
	case strings.HasPrefix(strings.ToLower(text), "doi:") && !mention.IsArxivs(text):
		return id, arxiv.Errorf(arxiv.CodeBadID, "%q is not a DOI: DOIs look like 10.1109/CVPR.2016.90", shown)
	}
	return id, err
}

// DOIIn returns the DOI that text is, or that a link names; "" for any other text, and for arXiv's own DOIs.
func DOIIn(text string) string {
	text = strings.TrimSpace(text)
	if IsLink(text) {
		if decoded, err := url.PathUnescape(text); err == nil {
			text = decoded
		}
		if strings.Contains(text, "doi.org/") {
			text, _, _ = strings.Cut(text, "?")
		}
	}
	var doi string
	if m := wholeDOI.FindStringSubmatch(text); m != nil {
		doi = strings.TrimRight(m[1], ".,;/")
	} else if m := anthology.FindStringSubmatch(text); m != nil {
		doi = "10.18653/v1/" + m[1]
	} else if m := nature.FindStringSubmatch(text); m != nil {
		doi = "10.1038/" + m[1]
	} else if m := doiInURL.FindStringSubmatch(text); m != nil && IsLink(text) {
		doi = rxivVersion.ReplaceAllString(pageOfWork.ReplaceAllString(m[1], ""), "$1")
	}
	if strings.HasPrefix(doi, "10.48550/") {
		return ""
	}
	return doi
}
