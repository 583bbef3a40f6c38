package store

import (
	"slices"
	"testing"

	"github.com/papersift/papersift/arxiv"
)

func TestOnlyALaterVersionShortensAList(t *testing.T) {
	t.Parallel()
	record := func(version int, list ...string) Record {
		return Record{Paper: arxiv.Paper{ID: arxiv.ID{Base: "2401.00001", Version: version}, Authors: list, Categories: list}}
	}
	if got := merge(record(1, "a", "b", "c"), record(1, "a", "b")); len(got.Categories) != 3 || len(got.Authors) != 3 {
		t.Errorf("a partial copy of the same version shortened it: %+v", got)
	}
	if got := merge(record(1, "a", "b"), record(2, "a")); !slices.Equal(got.Authors, []string{"a"}) {
		t.Errorf("a later version kept an author that it dropped: %+v", got)
	}
}
