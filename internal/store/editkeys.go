package store

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store/replica"
)

const selectKeys = `SELECT id, key FROM cite_keys`

// settleKeys gives each paper one key and each key one paper. The key of the user's own entry goes
// before one that we made, and otherwise the earlier before the later.
func (m *merger) settleKeys() {
	if m.keys == nil {
		return
	}
	stored := m.pairs(selectKeys)
	aliases := m.pairs(selectAliases)
	imported := m.pairs(`SELECT id, coalesce(entry ->> 'key', '') FROM entries WHERE entry ->> 'origin' IS NOT 'lookup'`)
	var own, made []replica.Edit
	for _, r := range m.keys {
		for _, claim := range r {
			claim.Subject, claim.Value = presentID(aliases, claim.Subject), replica.Text(claim.Value)
			switch claim.Value {
			case "":
			case imported[claim.Subject]:
				own = append(own, claim)
			default:
				made = append(made, claim)
			}
		}
	}
	slices.SortFunc(own, replica.Earlier)
	slices.SortFunc(made, replica.Earlier)
	keys := shareOutKeys(slices.Concat(own, made))

	stale := maps.Clone(stored)
	maps.DeleteFunc(stale, func(id, key string) bool { return keys[id] == key })
	maps.DeleteFunc(keys, func(id, key string) bool { return stored[id] == key })
	m.exec(`DELETE FROM cite_keys WHERE id IN (SELECT key FROM json_each(?1));
		INSERT INTO cite_keys SELECT key, value FROM json_each(?2)`, asJSON(stale), asJSON(keys))
}

// reportKeys names every key that the merge has changed. One that no paper has now becomes an alias, and so is not given out again.
func (m *merger) reportKeys(before map[string]string) {
	after, aliases := m.pairs(selectKeys), m.pairs(selectAliases)
	for _, id := range slices.Sorted(maps.Keys(before)) {
		old, paper := before[id], presentID(aliases, id)
		if after[paper] == old || after[paper] == "" {
			continue
		}
		if owner := m.text(`SELECT id FROM cite_keys WHERE key = ?1 COLLATE NOCASE AND id != ?2`, old, paper); owner != "" {
			m.reportTakenKey(paper, old, after[paper], owner)
		} else {
			m.retireKey(paper, old, after[paper])
		}
	}
}

// retireKey reports a paper's new key, and makes the old one an alias.
func (m *merger) retireKey(id, old, now string) {
	e := m.entry(id)
	advice := "change it where you cite it"
	if e != nil && slices.ContainsFunc(e.Others, func(other paper.Entry) bool { return other.Key == old }) {
		advice = "a BibTeX export still has the entry " + old + " too"
	}
	m.notify("the citation key of %s has changed from %s to %s, to agree with another library; %s", id, old, now, advice)
	m.exec(`INSERT OR IGNORE INTO aliases SELECT ?1, ?2 WHERE ?1 != ?2 AND ?1 NOT IN (SELECT id FROM papers)`, "ref:"+old, id)
}

func (m *merger) reportTakenKey(paper, old, now, owner string) {
	m.notify("the citation key of %s has changed from %s to %s, because %[2]s is the key of %[4]s in another library; change it where you cite the first", paper, old, now, owner)
}

// shareOutKeys takes claims, the strongest first, and returns each paper's key.
func shareOutKeys(claims []replica.Edit) map[string]string {
	keys, owners := map[string]string{}, map[string]string{}
	for _, claim := range slices.Backward(claims) {
		owners[strings.ToLower(claim.Value)] = claim.Subject
	}
	for _, claim := range claims {
		id, key := claim.Subject, claim.Value
		if keys[id] != "" {
			continue
		}
		for owner := owners[strings.ToLower(key)]; owner != "" && owner != id; owner = owners[strings.ToLower(key)] {
			key += lettersFor(id + key)
		}
		keys[id], owners[strings.ToLower(key)] = key, id
	}
	return keys
}

// lettersFor makes a suffix for a key. Unlike b, c and so on, it does not depend on the order in which libraries meet.
func lettersFor(text string) string {
	digest := sha256.Sum256([]byte(text))
	return string([]byte{'a' + digest[0]%26, 'a' + digest[1]%26})
}
