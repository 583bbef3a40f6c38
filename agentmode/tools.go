package agentmode

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/agentmode/internal/repair"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/skill"
)

// Every byte of these definitions is in every prompt, so they are terse; the skill does the teaching.

type fields = map[string]*repair.Schema

func object(properties fields, required ...string) *repair.Schema {
	return &repair.Schema{Type: "object", Properties: properties, Required: required, Additional: false}
}

func field(kind, description string, aliases ...string) *repair.Schema {
	return &repair.Schema{Type: kind, Description: description, Aliases: aliases}
}

func document(description string, aliases ...string) *repair.Schema {
	return &repair.Schema{Type: "string", Description: description, Aliases: aliases, Long: true}
}

func list(items *repair.Schema, description string, aliases ...string) *repair.Schema {
	return &repair.Schema{Type: "array", Items: items, Description: description, Aliases: aliases}
}

func texts(description string, aliases ...string) *repair.Schema {
	return list(field("string", ""), description, aliases...)
}

func oneOf(options string, aliases ...string) *repair.Schema {
	s := field("string", "", aliases...)
	for option := range strings.FieldsSeq(options) {
		s.Enum = append(s.Enum, option)
	}
	return s
}

func searchTool() tool {
	return withHandler(tool{
		Name:  "arxiv_search",
		Title: "Search arXiv",
		Card:  card{"search", []string{"query", "like", "any_of", "authors", "categories"}},
		Description: "Search arXiv. Returns ids, titles, the start of each abstract and the sentence that matched. The parts are ANDed; give at least one. " +
			"Words are tried as a phrase, then more loosely, and the result says which.",
		example: `{"query": "calibration", "any_of": ["RLHF", "preference tuning"], "from": "2023", "limit": 5}`,
		Input: object(fields{
			"query":          field("string", "2-4 terms, or a question; or arXiv syntax (ti:, au:, AND)", "q", "search_query", "keywords", "text"),
			"like":           texts("Ids: find papers related to these, by words and citations, each with why; query may steer it", "similar_to", "related_to"),
			"any_of":         texts("Synonyms; one must occur", "synonyms"),
			"authors":        texts("", "author"),
			"categories":     texts("Any of these, e.g. cs.CL or cs", "category", "cat"),
			"ml_only":        field("boolean", "Only machine-learning categories"),
			"field":          oneOf("all title abstract"),
			"match":          oneOf("auto phrase terms keywords ranked"),
			"from":           field("string", "First submitted: 2024, 2024-03-05 or 7d", "date_from", "from_date", "start_date", "since"),
			"to":             field("string", "", "date_to", "to_date", "end_date", "until"),
			"sort":           oneOf("relevance submitted updated", "sort_by"),
			"order":          oneOf("descending ascending", "sort_order"),
			"limit":          field("integer", "1-50", "max_results", "count", "top_k", "num_results"),
			"offset":         field("integer", "", "start"),
			"abstract_chars": field("integer", "0 for whole abstracts"),
		}),
	}, search, writeSearch)
}

type searchArgs struct {
	library.SearchArgs
	Like []string `json:"like"`
}

func search(trail core.Trail, ctx context.Context, args searchArgs) (library.SearchResult, error) {
	if ids := library.Distinct(splitIDLists(args.Like)); len(ids) > 0 {
		return trail.Like(ctx, trail.Service.Suggestions, ids, args.SearchArgs)
	}
	return trail.Search(ctx, args.SearchArgs)
}

func getTool() tool {
	return withHandler(tool{
		Name:        "arxiv_get",
		Title:       "Read arXiv abstracts",
		Card:        card{"read", []string{"ids"}},
		Description: "Read whole abstracts and records by arXiv id or URL. Names the ids that do not exist.",
		example:     `{"ids": ["1706.03762"]}`,
		Input: object(fields{
			"ids":       texts("Up to 50", "id", "arxiv_id", "arxiv_ids", "paper_id", "paper_ids", "id_list", "url", "urls"),
			"max_chars": field("integer", "Cut abstracts into segments of this length"),
			"segment":   field("integer", "From 1"),
			"bibtex":    field("boolean", "Give only BibTeX entries; never write one from memory"),
		}, "ids"),
	}, get, writeGet)
}

func get(trail core.Trail, ctx context.Context, args library.GetArgs) (fetched, error) {
	args.IDs = library.Distinct(splitIDLists(args.IDs))
	if len(args.IDs) > library.MaxLimit {
		return fetched{}, fault.Inputf("ids has %d items and the limit is %d: ask in parts, or use arxiv_verify to check many", len(args.IDs), library.MaxLimit)
	}
	result, err := trail.Get(ctx, args)
	if err == nil {
		result.Papers, err = trail.Service.Verifier.KnownPublished(ctx, result.Papers)
	}
	if err == nil && args.BibTeX {
		result.Papers, err = trail.Service.Bibliography.UnderTheirKeys(ctx, result.Papers)
	}
	return fetched{result, args.BibTeX}, err
}

// splitIDLists takes "a, b" and "a b" as two ids.
func splitIDLists(items []string) (ids []string) {
	for _, item := range items {
		switch spaced := strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(item)); {
		case !notID(item):
			ids = append(ids, item)
		case len(spaced) > 1 && !slices.ContainsFunc(spaced, notID):
			ids = append(ids, spaced...)
		default:
			ids = append(ids, strings.Split(strings.Trim(item, ", "), ",")...)
		}
	}
	return ids
}

func notID(text string) bool {
	_, err := paper.ParseID(text)
	return err != nil
}

func shortlistTool() tool {
	return withHandler(tool{
		Name:        "arxiv_shortlist",
		Title:       "The user's shortlist",
		Card:        card{"other", []string{"tag"}},
		Writes:      true,
		local:       true,
		Description: "List the papers that the user kept, with notes and highlights, and open proposals; or propose papers, which the user then keeps or dismisses.",
		example:     `{"propose": [{"id": "1706.03762", "reason": "Introduces the architecture"}]}`,
		Input: object(fields{
			"project": field("string", "Default: the current one"),
			"tag":     field("string", ""),
			"offset":  field("integer", ""),
			"propose": list(object(fields{
				"id":     field("string", "", "arxiv_id", "paper_id"),
				"reason": field("string", "", "why"),
			}, "id", "reason"), "", "proposals"),
		}),
	}, core.Trail.Shortlist, writeShortlist)
}

func reportTool() tool {
	return withHandler(tool{
		Name:   "arxiv_report",
		Title:  "Report a claim check",
		Card:   card{"other", []string{"claim"}},
		Writes: true,
		local:  true,
		Description: "Submit a verdict on a claim for the user to review. Needs two different searches on it, and exact quotations " +
			"from whole abstracts or passages that you read. Returns caveats that your answer must carry.",
		example: `{"claim": "RLHF hurts calibration", "verdict": "supported", "evidence": [{"id": "<id>", "quote": "<exact words>", "stance": "supports"}], "summary": "One study finds so."}`,
		Input: object(fields{
			"claim":   field("string", ""),
			"about":   field("string", "Id of the one paper that the claim is about; then no search is needed", "paper", "paper_id", "arxiv_id"),
			"verdict": oneOf(skill.Supported + " " + skill.Contradicted + " " + skill.Mixed + " " + skill.NoEvidence),
			"evidence": list(object(fields{
				"id":     field("string", "", "arxiv_id", "paper_id"),
				"quote":  field("string", "4+ consecutive words, with any negation or condition; or a table's row", "quotation"),
				"stance": oneOf(skill.Supports + " " + skill.Contradicts + " " + skill.Neutral),
			}, "id", "quote", "stance"), ""),
			"summary":  field("string", ""),
			"searches": texts("Earlier queries, as asked, to count again", "queries"),
		}, "claim", "verdict"),
	}, core.Trail.Report, writeReport)
}
