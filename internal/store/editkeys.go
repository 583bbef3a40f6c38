package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/store/replica"
)

// retired begins the id under which cite_keys holds a key that no paper has any more, so that it is not given out again.
const retired = "retired:"

// settleKeys gives each paper the first key that any library gave it. If another paper
// was given that key earlier, this one's gets letters added. The user is told of every change.
func (m *merger) settleKeys(known registers, _ []replica.Item) error {
	stored, err := m.pairs(`SELECT id, key FROM cite_keys`)
	if err != nil {
		return err
	}
	aliases, err := m.pairs(`SELECT alias, id FROM aliases`)
	if err != nil {
		return err
	}
	paperOf := func(id string) string {
		for range 2 { // a "ref:" may lead to a DOI, and that to an arXiv id
			if other, isAlias := aliases[id]; isAlias {
				id = other
			}
		}
		return id
	}
	var claims []replica.Edit
	for _, r := range known {
		for _, e := range r {
			if e.Value != replica.Gone {
				e.Subject, e.Value = paperOf(e.Subject), replica.Text(e.Value)
				claims = append(claims, e)
			}
		}
	}
	slices.SortFunc(claims, replica.Earlier)
	keys, owners := shareOutKeys(claims)

	for _, id := range slices.Sorted(maps.Keys(stored)) {
		old, now := stored[id], keys[paperOf(id)]
		switch owner := owners[strings.ToLower(old)]; {
		case now == "" || now == old:
		case owner != "" && owner != paperOf(id):
			m.tell("the citation key of %s has changed from %s to %s, because %[2]s was given to %[4]s elsewhere; change it where you cite the first", id, old, now, owner)
		default:
			m.tell("the citation key of %s has changed from %s to %s, which it was given elsewhere; change it where you cite it", id, old, now)
		}
	}
	inUse := map[string]bool{}
	for _, key := range keys {
		inUse[strings.ToLower(key)] = true
	}
	retire := func(key string) {
		if lower := strings.ToLower(key); !inUse[lower] {
			keys[retired+lower], inUse[lower] = key, true
		}
	}
	for _, key := range stored {
		retire(key)
	}
	for _, claim := range claims {
		retire(claim.Value)
	}
	stale := maps.Clone(stored)
	maps.DeleteFunc(stale, func(id, key string) bool { return keys[id] == key })
	maps.DeleteFunc(keys, func(id, key string) bool { return stored[id] == key })
	return execute(m.tx, `DELETE FROM cite_keys WHERE id IN (SELECT key FROM json_each(?1));
		INSERT INTO cite_keys SELECT key, value FROM json_each(?2)`, asJSON(stale), asJSON(keys))
}

// shareOutKeys takes claims, the earliest first. It returns each paper's key, and the paper of each key in lower case.
func shareOutKeys(claims []replica.Edit) (keys, owners map[string]string) {
	keys, owners = map[string]string{}, map[string]string{}
	for _, claim := range slices.Backward(claims) {
		owners[strings.ToLower(claim.Value)] = claim.Subject
	}
	for _, claim := range claims {
		id, key := claim.Subject, claim.Value
		if keys[id] != "" {
			continue
		}
		// The letters come from the id, so that they do not depend on the order in which libraries meet.
		for owner := owners[strings.ToLower(key)]; owner != "" && owner != id; owner = owners[strings.ToLower(key)] {
			digest := replica.Digest(id, key)
			key += string([]byte{'a' + (digest[0]*7+digest[1])%26, 'a' + (digest[2]*7+digest[3])%26})
		}
		keys[id], owners[strings.ToLower(key)] = key, id
	}
	return keys, owners
}

func (m *merger) pairs(query string) (map[string]string, error) {
	all := map[string]string{}
	_, err := collect(context.Background(), m.tx, func(rows *sql.Rows) (struct{}, error) {
		var key, value string
		err := rows.Scan(&key, &value)
		all[key] = value
		return struct{}{}, err
	}, query)
	return all, err
}
