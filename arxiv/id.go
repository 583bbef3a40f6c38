package arxiv

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// ID identifies a paper, or one version of it.
type ID struct {
	// Base is the canonical id without a version: "1706.03762" or "math/0309136".
	Base string
	// Version counts from 1; 0 means the latest, or unknown.
	Version int
}

// String gives the form that arXiv's API looks up.
func (id ID) String() string {
	if id.Version == 0 {
		return id.Base
	}
	return id.Base + "v" + strconv.Itoa(id.Version)
}

// Latest is the same paper with no version named.
func (id ID) Latest() ID { return ID{Base: id.Base} }

// IsArxiv is false for the ids "doi:…" and "ref:…", by which a library knows the works that arXiv lacks.
func (id ID) IsArxiv() bool { return !strings.Contains(id.Base, ":") }

// AbsURL is the address of the abstract page, or of a "doi:" at doi.org; "" for a "ref:".
func (id ID) AbsURL() string {
	switch {
	case id.IsArxiv():
		return "https://arxiv.org/abs/" + id.String()
	case id.DOI() != "":
		return (&url.URL{Scheme: "https", Host: "doi.org", Path: "/" + id.DOI()}).String()
	}
	return ""
}

// PDFURL is the address of the PDF; "" if the id is not arXiv's.
func (id ID) PDFURL() string {
	if !id.IsArxiv() {
		return ""
	}
	return "https://arxiv.org/pdf/" + id.String()
}

// DOI is arXiv's own DOI for the paper, which has no version, or that of a "doi:"; "" for a "ref:".
func (id ID) DOI() string {
	if id.IsArxiv() {
		return "10.48550/arXiv." + id.Base
	}
	if doi, found := strings.CutPrefix(id.Base, "doi:"); found {
		return doi
	}
	return ""
}

// Month is the start of the month in which the paper was first announced, or
// the zero time for an ID that did not come from ParseID.
func (id ID) Month() time.Time {
	digits := id.Base[strings.IndexByte(id.Base, '/')+1:]
	if len(digits) < 4 || !id.IsArxiv() {
		return time.Time{}
	}
	yymm, err := strconv.Atoi(digits[:4])
	if err != nil {
		return time.Time{}
	}
	year := 2000 + yymm/100
	if strings.Contains(id.Base, "/") && yymm/100 >= 91 {
		year -= 100
	}
	return time.Date(year, time.Month(yymm%100), 1, 0, 0, 0, 0, time.UTC)
}

const maxIDInput = 2048

var (
	idHost = lazyregexp.New(`^(?:https?://)?(?:[a-z0-9-]+\.)*(?:` +
		`(?:arxiv\.org|alphaxiv\.org|ar5iv\.org|xxx\.lanl\.gov)/(?:abs|pdf|html|format|ps|src|e-print|overview|paper|resources)/|` +
		`(?:huggingface\.co|hf\.co)/papers/|doi\.org/10\.48550/arxiv\.)`)
	idPrefix = lazyregexp.New(`^(?:/?(?:abs|pdf|html)/|(?:doi:?\s*)?10\.48550/arxiv\.|oai:arxiv\.org:|` +
		`(?:arxiv\s+(?:preprint|e-prints?),?\s*)?(?:arxiv\s*[:./]?\s*)?(?:abs/)?)`)
	idSuffix = lazyregexp.New(`(?:\.pdf|\.html?|\.md)?/?(?:\s*\[[a-z-]+(?:\.[a-z-]+)?(?:,\s*[a-z.-]+)*\])?$`)
	newStyle = lazyregexp.New(`^(\d\d)(\d\d)\.(\d{4,5})(?:v(\d{1,6}))?$`)
	oldStyle = lazyregexp.New(`^([a-z]+(?:-[a-z]+)?)(?:\.[a-z-]{2,})?/(\d\d)(\d\d)(\d{3})(?:v(\d{1,6}))?$`)
)

// ParseID reads an identifier as people paste it: bare, prefixed, with a
// trailing class, or inside an arXiv, DOI, Hugging Face or alphaXiv address.
// The error has CodeBadID and says what is wrong.
func ParseID(text string) (ID, error) {
	if len(text) > maxIDInput {
		return ID{}, badID(text, "it is far too long")
	}
	if id, matched, err := parseBareID(text, text); matched {
		return id, err
	}
	if id, matched, err := parseBareID(unwrapID(text), text); matched {
		return id, err
	}
	return ID{}, badID(text, "ids look like 1706.03762, 1706.03762v7 or hep-th/9711200")
}

func unwrapID(text string) string {
	s := strings.ToLower(words.Clean(norm.NFKC.String(text)))
	s = strings.TrimRight(strings.TrimLeft(s, `<("'`+"`"), `>)"'.,;:`+"`")
	if strings.HasPrefix(s, "[") {
		s = strings.TrimSuffix(s[1:], "]")
	}
	if decoded, err := url.PathUnescape(s); err == nil {
		s = decoded
	}
	prefix := idHost.FindString(s)
	if prefix == "" {
		prefix = idPrefix.FindString(s)
	}
	s = strings.TrimPrefix(s[len(prefix):], "arxiv:")
	if end := strings.IndexAny(s, "?#"); end >= 0 && prefix != "" {
		s = s[:end]
	}
	return idSuffix.ReplaceAllString(s, "")
}

// parseBareID reports matched when s has the shape of an id, valid or not.
func parseBareID(s, original string) (id ID, matched bool, err error) {
	var yy, mm, number, version, fault string
	if m := newStyle.FindStringSubmatch(s); m != nil {
		yy, mm, number, version = m[1], m[2], m[3], m[4]
		id.Base = yy + mm + "." + number
		fault = newStyleFault(yy+mm, number)
	} else if m := oldStyle.FindStringSubmatch(s); m != nil {
		yy, mm, number, version = m[2], m[3], m[4], m[5]
		id.Base = m[1] + "/" + yy + mm + number
		fault = oldStyleFault(m[1], yy+mm)
	} else {
		return ID{}, false, nil
	}
	id.Version, _ = strconv.Atoi(version)
	switch {
	case mm < "01" || mm > "12":
		fault = "there is no month " + mm
	case strings.Trim(number, "0") == "":
		fault = "numbers start at 1"
	case version != "" && id.Version == 0:
		fault = "versions start at v1"
	}
	if fault != "" {
		return ID{}, true, badID(original, fault)
	}
	return id, true, nil
}

// A wrong number of digits is refused, not padded: a dropped last digit would
// otherwise silently name another paper.
func newStyleFault(yymm, number string) string {
	switch {
	case yymm < "0704":
		return "ids of this form began in April 2007"
	case yymm < "1501" && len(number) != 4:
		return "ids before 2015 have four digits after the dot"
	case yymm >= "1501" && len(number) != 5:
		return "ids since 2015 have five digits after the dot"
	}
	return ""
}

func oldStyleFault(archive, yymm string) string {
	switch {
	case !slices.Contains(strings.Fields(oldArchives), archive):
		return fmt.Sprintf("%q was never an archive", archive)
	case yymm > "0703" && yymm < "9107":
		return "ids of this form ran from July 1991 to March 2007"
	}
	return ""
}

const oldArchives = `acc-phys adap-org alg-geom ao-sci astro-ph atom-ph bayes-an chao-dyn chem-ph cmp-lg
	comp-gas cond-mat cs dg-ga funct-an gr-qc hep-ex hep-lat hep-ph hep-th math math-ph mtrl-th nlin nucl-ex
	nucl-th patt-sol physics plasm-ph q-alg q-bio quant-ph solv-int supr-con`

func badID(text, why string) error {
	return Errorf(CodeBadID, "%q is not an arXiv id: %s", words.Shorten(text, 80), why)
}
