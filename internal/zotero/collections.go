package zotero

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
)

// collection is a folder of Zotero's. The zero value stands for the whole library.
type collection struct {
	key      string
	path     string   // such as Thesis/Background
	ancestry []string // its key, and those of the collections above it
}

// collections leaves out those in the trash.
func (c *client) collections(ctx context.Context) ([]collection, error) {
	listed, _, err := c.list(ctx, "/collections?sort=title&direction=asc")
	byKey := map[string]item{}
	for _, it := range listed {
		byKey[it.Key] = it
	}
	var all []collection
	for _, it := range listed {
		found, inTrash := collection{key: it.Key}, false
		for ; it.Key != "" && !slices.Contains(found.ancestry, it.Key); it = byKey[it.field("parentCollection")] {
			found.ancestry = append(found.ancestry, it.Key)
			found.path = "/" + words.Clean(it.field("name")) + found.path
			inTrash = inTrash || it.inTrash()
		}
		if !inTrash {
			found.path = strings.TrimPrefix(found.path, "/")
			all = append(all, found)
		}
	}
	return all, err
}

// findCollection takes a key, a name or a path, which may start with / at the top. It also returns the keys of the collection and of those inside it.
func (c *client) findCollection(ctx context.Context, name string) (found collection, within map[string]bool, err error) {
	if name == "" {
		return collection{}, nil, nil
	}
	all, err := c.collections(ctx)
	if err != nil {
		return collection{}, nil, err
	}
	if found, err = choose(all, words.Clean(name)); err != nil {
		return collection{}, nil, err
	}
	within = map[string]bool{}
	for _, other := range all {
		within[other.key] = slices.Contains(other.ancestry, found.key)
	}
	return found, within, nil
}

func choose(all []collection, name string) (collection, error) {
	ending := "/" + name // a path is compared with // before it, which only a name that starts with / can match
	for _, matches := range []func(collection) bool{
		func(c collection) bool { return c.key == name },
		func(c collection) bool { return strings.HasSuffix("//"+c.path, ending) },
		func(c collection) bool {
			return strings.HasSuffix(strings.ToLower("//"+c.path), strings.ToLower(ending))
		},
	} {
		var found []string
		for _, c := range all {
			if matches(c) {
				found = append(found, "/"+c.path+" ("+c.key+")")
			}
		}
		if len(found) > 1 {
			return collection{}, fault.Inputf("Zotero has %d collections named %q: give the path or the key of one of %s", len(found), name, strings.Join(found, ", "))
		}
		if len(found) == 1 {
			return all[slices.IndexFunc(all, matches)], nil
		}
	}
	var paths []string
	for _, c := range all {
		paths = append(paths, c.path)
	}
	slices.Sort(paths)
	switch near := words.Nearest(name, paths); {
	case near != "":
		return collection{}, fault.Inputf("Zotero has no collection %q: did you mean %q?", name, near)
	case len(paths) == 0:
		return collection{}, fault.Inputf("Zotero has no collection %q, nor any other: make it in Zotero, or leave --collection out", name)
	}
	return collection{}, fault.Inputf("Zotero has no collection %q: make it in Zotero, or name one of %s", name, words.Some(paths))
}
