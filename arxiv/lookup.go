package arxiv

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// Lookup is what arXiv said about some ids. An id in neither field was not answered.
type Lookup struct {
	// Found is by the id as asked for. Where arXiv fails on an earlier version
	// of an old-style id, the record is that of the latest version.
	Found map[ID]Paper
	// Missing were left out of a complete answer that had other papers: there is no such paper, or no such version.
	Missing []ID
}

// isFragile reports an old-style id with a version, for which arXiv can fail a whole batch with a 500.
func (id ID) isFragile() bool { return id.Version > 0 && strings.Contains(id.Base, "/") }

// Batches splits ids, without repeats, into runs that each fit one request.
// Old-style ids with a version come last, in runs of their own.
func (c *Client) Batches(ids []ID) [][]ID {
	var batches [][]ID
	seen := map[ID]bool{}
	for _, fragile := range []bool{false, true} {
		room := 0
		for _, id := range ids {
			if seen[id] || id.isFragile() != fragile {
				continue
			}
			seen[id] = true
			size := len(id.String()) + len(",")
			if size > room {
				batches = append(batches, nil)
				room = maxURLBytes - len(c.options.APIURL+"?id_list=&max_results=1000")
			}
			batches[len(batches)-1] = append(batches[len(batches)-1], id)
			room -= size
		}
	}
	return batches
}

// Lookup fetches papers by id in as few requests as fit. With an error it
// still returns what the earlier requests answered.
func (c *Client) Lookup(ctx context.Context, ids []ID) (Lookup, error) {
	result := Lookup{Found: map[ID]Paper{}}
	for _, id := range ids {
		// One malformed id fails a whole batch, and a misspelt one reads as absent.
		if parsed, err := ParseID(id.String()); err != nil || parsed != id {
			return result, badID(id.String(), "make ids with ParseID")
		}
	}
	for _, batch := range c.Batches(ids) {
		sent, err := c.lookUpBatch(ctx, batch)
		if HasCode(err, CodeHTTP) && batch[0].isFragile() {
			sent, err = c.lookUpLatest(ctx, batch)
		}
		if err != nil {
			return result, err
		}
		for _, id := range batch {
			if p, ok := sent[id]; ok {
				result.Found[id] = p
			} else {
				result.Missing = append(result.Missing, id)
			}
		}
	}
	return result, nil
}

// lookUpBatch returns an answer that has at least one paper, which may be a witness.
func (c *Client) lookUpBatch(ctx context.Context, batch []ID) (map[ID]Paper, error) {
	sent, err := c.list(ctx, batch)
	if err != nil || len(sent) > 0 {
		return sent, err
	}
	err = c.askWithWitness(ctx, func(witness ID) (answered bool, err error) {
		sent, err = c.list(ctx, slices.Concat(batch, []ID{witness}))
		return len(sent) > 0, err
	})
	return sent, err
}

// lookUpLatest asks without the versions, and lets a paper's latest version stand for the earlier ones.
func (c *Client) lookUpLatest(ctx context.Context, batch []ID) (map[ID]Paper, error) {
	var bare []ID
	for _, id := range batch {
		bare = append(bare, id.Latest())
	}
	latest, err := c.Lookup(ctx, bare)
	sent := map[ID]Paper{}
	for _, id := range batch {
		if p := latest.Found[id.Latest()]; id.Version <= p.ID.Version {
			sent[id] = p
		}
	}
	return sent, err
}

// list makes one request. It returns the papers by id, with and without a version, since arXiv keeps no order.
func (c *Client) list(ctx context.Context, ids []ID) (map[ID]Paper, error) {
	var names []string
	asked := map[string]bool{}
	for _, id := range ids {
		names = append(names, id.String())
		asked[id.Base] = true
	}
	var page Page
	address := withQuery(c.options.APIURL, fmt.Sprintf("id_list=%s&max_results=%d", strings.Join(names, ","), len(ids)))
	err := c.get(ctx, address, func(body []byte) (err error) {
		if page, err = parseFeed(body); err != nil {
			return err
		}
		if i := slices.IndexFunc(page.Papers, func(p Paper) bool { return !asked[p.ID.Base] }); i >= 0 {
			return Errorf(CodeParse, "arXiv answered with %s, which was not asked for; a proxy may be in the way", page.Papers[i].ID)
		}
		if len(page.Papers) != page.Total {
			return transientf(CodeParse, "arXiv counted %s but sent %d; try again shortly", words.Count(page.Total, "paper"), len(page.Papers))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	c.noteWitness(page)
	sent := map[ID]Paper{}
	for _, p := range page.Papers {
		sent[p.ID] = p
		if latest, ok := sent[p.ID.Latest()]; !ok || p.ID.Version > latest.ID.Version {
			sent[p.ID.Latest()] = p
		}
	}
	return sent, nil
}
