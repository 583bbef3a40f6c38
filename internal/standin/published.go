package standin

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// Published is a paper at a venue, in a cleaner form than any catalog gives it.
type Published struct {
	Title     string   `json:"title"`
	Authors   []string `json:"authors"`
	Venue     string   `json:"venue"`
	Year      int      `json:"year"`
	DOI       string   `json:"doi"`
	Key       string   `json:"key"`
	Booktitle string   `json:"booktitle"`
	Volume    string   `json:"volume"`
	Pages     string   `json:"pages"`
	Abstract  string   `json:"abstract"`
	Retracted bool     `json:"retracted"`
	// Update is the type of any other notice that Crossref has, such as "expression_of_concern".
	Update string `json:"update"`
	// Deposit is DataCite's type, such as "Software", for a work that only DataCite has.
	Deposit string `json:"deposit"`
	// OutsideDBLP is set for a paper of another field, which only Crossref has.
	OutsideDBLP bool `json:"outside_dblp"`
}

// LoadPublished reads JSON Lines, gzipped if the name says so.
func LoadPublished(path string) (all []Published, err error) {
	text, err := readUnpacked(path)
	if err != nil {
		return nil, fmt.Errorf("load published papers: %w", err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var p Published
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("load published papers from %s: record %d: %w", path, len(all)+1, err)
		}
		all = append(all, p)
	}
	return all, nil
}

// Publish adds papers to the catalogs. dblp also lists every arXiv paper of computer science, under CoRR.
func (s *Server) Publish(papers ...Published) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.published = append(s.published, papers...)
	s.catalog = nil
}

// catalogIndex finds the published papers, for all the catalogs.
type catalogIndex struct {
	all      []Published // by their folded titles
	folded   []string
	byWord   map[string][]int32
	byDOI    map[string]int
	byKey    map[string]int
	prefixes map[string]bool // of the DOIs that are known to be real
	ofArxiv  int             // how many of arXiv's papers there were
}

// publishers has the DOI prefixes of some that a sample of computer science lacks.
const publishers = `10.1001 10.1002 10.1016 10.1017 10.1021 10.1037 10.1038 10.1039 10.1056 10.1073 10.1080 10.1093 10.1101 10.1111
	10.1126 10.1136 10.1177 10.1186 10.1201 10.1371 10.1523 10.2140 10.2200 10.2307 10.3389 10.3390 10.4324 10.5281 10.5772 10.7554 10.7717
	10.12688 10.18637 10.21105 10.64434`

// alwaysPublished lets a client see that dblp works, whatever else it holds.
var alwaysPublished = Published{Title: "Attention is All you Need", Authors: []string{"Ashish Vaswani"}, Venue: "NeurIPS", Year: 2017}

func (s *Server) catalogs() *catalogIndex {
	if s.catalog != nil && s.catalog.ofArxiv == len(s.store.versions) {
		return s.catalog
	}
	c := &catalogIndex{
		all:      slices.Clone(s.published),
		byWord:   map[string][]int32{},
		byDOI:    map[string]int{},
		byKey:    map[string]int{},
		prefixes: words.Set(publishers),
		ofArxiv:  len(s.store.versions),
	}
	if !slices.ContainsFunc(c.all, func(p Published) bool { return strings.EqualFold(p.Title, alwaysPublished.Title) }) {
		c.all = append(c.all, alwaysPublished)
	}
	for id, versions := range s.store.versions {
		first := versions[0].Paper
		for _, doi := range first.DOIs {
			c.prefixes[prefixOf(doi)] = true
		}
		if slices.ContainsFunc(first.Categories, func(name string) bool { return strings.HasPrefix(name, "cs.") }) {
			c.all = append(c.all, Published{
				Title:   first.Title,
				Authors: first.Authors,
				Venue:   corr,
				Year:    first.ID.Month().Year(),
				DOI:     "10.48550/arXiv." + id,
				Key:     "journals/corr/abs-" + strings.NewReplacer(".", "-", "/", "-").Replace(id),
			})
		}
	}
	c.index()
	s.catalog = c
	return c
}

func (c *catalogIndex) index() {
	type entry struct {
		folded string
		*Published
	}
	entries := make([]entry, len(c.all))
	for i := range c.all {
		entries[i] = entry{words.Fold(dblpTitle(c.all[i])), &c.all[i]}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.folded, b.folded) })
	c.all = make([]Published, len(entries))
	for i, e := range entries {
		p := *e.Published
		p.Key = dblpKey(p, i)
		c.all[i], c.byKey[p.Key] = p, i
		c.folded = append(c.folded, e.folded)
		if p.DOI != "" && p.Venue != corr {
			c.byDOI[strings.ToLower(p.DOI)] = i
			c.prefixes[prefixOf(p.DOI)] = true
		}
		for _, word := range slices.Compact(slices.Sorted(slices.Values(words.Split(p.Title)))) {
			c.byWord[word] = append(c.byWord[word], int32(i))
		}
	}
}

func prefixOf(doi string) string {
	prefix, _, _ := strings.Cut(doi, "/")
	return prefix
}
