package catalog

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

const (
	// mostLinks is how many references one response can hold.
	mostLinks = 9999
	// referencesAtOnce leaves room for 125 references a paper.
	referencesAtOnce = 80
	referenceFields  = "references.externalIds," + impactFields
)

// References is what Semantic Scholar says that a paper cites.
type References struct {
	Cited []string // base ids; a work with neither an arXiv id nor a DOI is left out
	// Aliases are the "doi:" ids of the works that Cited names by arXiv id.
	Aliases []string
}

// referenceList is References as they are stored. Ids are joined by spaces, which decodes several times faster than a list.
type referenceList struct {
	Known   bool   `json:"known"` // false if the service lacks the paper, or withholds its references
	Cited   string `json:"cited,omitempty"`
	Aliases string `json:"aliases,omitempty"`
}

// lifetime is short for an empty list, which a new paper has until the service has read it.
func (l referenceList) lifetime() time.Duration {
	if l.Cited == "" {
		return 24 * time.Hour
	}
	return 30 * 24 * time.Hour
}

func (c *Catalogs) references() inquiry[referenceList] {
	return inquiry[referenceList]{c.scholar, "references", "asking " + Scholar, referencesAtOnce, c.fetchReferences}
}

// AskReferences stores the references and the impacts of the first papers whose references are
// not stored, as many as fit one request. It takes ids without versions.
func (c *Catalogs) AskReferences(ctx context.Context, ids []string) error {
	q := c.references()
	stored, err := c.scholar.store.Answers(ctx, q.storedAs(), ids)
	if err != nil {
		return err
	}
	var batch []string
	for _, id := range ids {
		if len(batch) < q.batch && stored[id] == "" && scholarName(arxiv.ID{Base: id}) != "" && !slices.Contains(batch, id) {
			batch = append(batch, id)
		}
	}
	if len(batch) == 0 {
		return nil
	}
	answers, err := q.fetch(ctx, batch)
	if err != nil {
		return err
	}
	return q.save(ctx, answers)
}

// KnownReferences returns the stored references, and makes no request. A paper whose references are withheld or not stored has no entry.
func (c *Catalogs) KnownReferences(ctx context.Context, ids []string) (map[string]References, error) {
	lists, err := c.references().known(ctx, ids)
	all := make(map[string]References, len(lists))
	for id, l := range lists {
		if l.Known {
			all[id] = References{strings.Fields(l.Cited), strings.Fields(l.Aliases)}
		}
	}
	return all, err
}

func (c *Catalogs) fetchReferences(ctx context.Context, ids []string) (map[string]referenceList, error) {
	papers, err := c.fetchBatch(ctx, ids, referenceFields)
	if err != nil {
		return nil, err
	}
	_ = c.impacts().save(ctx, impactsOf(ids, papers)) // they are only asked for again
	lists := map[string]referenceList{}
	links := 0
	for i, p := range papers {
		if p == nil || p.References == nil {
			lists[ids[i]] = referenceList{}
			continue
		}
		if links += len(p.References); links >= mostLinks && i > 0 {
			break // this list and the rest may be cut short, and are left for the next request
		}
		lists[ids[i]] = listOf(p.References)
	}
	return lists, nil
}

func listOf(references []scholarPaper) referenceList {
	var cited, aliases []string
	for _, r := range references {
		id, _ := arxiv.ParseID(r.ExternalIDs.Arxiv)
		byDOI, _ := paper.ParseID("doi:" + r.ExternalIDs.DOI) // arXiv's own DOI gives the arXiv id
		switch {
		case id.Base != "":
			cited = append(cited, id.Base)
			if !byDOI.IsArxiv() {
				aliases = append(aliases, byDOI.Base)
			}
		case byDOI.Base != "":
			cited = append(cited, byDOI.Base)
		}
	}
	return referenceList{true, strings.Join(cited, " "), strings.Join(aliases, " ")}
}
