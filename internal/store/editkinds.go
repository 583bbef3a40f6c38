package store

import (
	"cmp"
	"iter"
	"strings"

	"github.com/papersift/papersift/internal/store/replica"
)

// kind is one sort of the user's work. To have another backed up and synced, add it to kinds.
type kind struct {
	name string // of its list in a backup
	// live selects each item's subject, part, value and time; the last is NULL if unknown.
	// A value is compared fastest if its fields are in order.
	live string
	// refine, if set, makes the items of a row of live.
	refine func(replica.Edit) []replica.Edit
	// rule settles edits that were made apart; partRules has the exceptions.
	rule      replica.Rule
	partRules map[string]replica.Rule
	// put stores the items that a merge has touched. They are the rows of $items: subject, part,
	// value and time_ms, in the order of their making. The value of one that is gone is NULL.
	put string
	// settle, if set, follows put, for what SQL cannot do.
	settle    func(*merger, registers, []replica.Item)
	onPapers  bool // the subject may be a paper's id
	ordered   bool // the items of one subject have an order, which their times keep
	onlyGrows bool // an item is never removed
}

const (
	// addProjects makes the projects that $uid names and the library lacks.
	addProjects = `INSERT OR IGNORE INTO projects SELECT NULL, $uid, $uid, '', '', 0, 0 FROM $items;`
	dropEmpty   = `DELETE FROM notes WHERE note = '' AND tags = ''`
	// checkUID is made of what never changes in a check, c, unless it came with one.
	checkUID = `coalesce((SELECT uid FROM check_uids WHERE id = c.id),
		concat(c.body ->> 'created', ' ', digest(json_array(c.id, c.body ->> 'kind', c.trail, c.body ->> 'claim'))))`
	checkUIDs = `(SELECT c.id, ` + checkUID + ` AS uid FROM checks AS c)`
)

// kinds is in the order in which they are merged.
var kinds = []kind{{
	name: "projects",
	// What every library starts with is left out, so that it cannot win over an edit.
	live: `SELECT uid, f.key, iif(f.type = 'text', json_quote(f.value), f.type), changed_ms FROM projects, json_each(json_object(
			'name', name, 'question', question, 'bibliography', bibliography, 'removed', json(iif(removed, 'true', 'false')))) AS f
		WHERE f.value != '' AND (uid != 'default' OR (f.key, f.value) NOT IN (VALUES ('name', 'default'), ('removed', 0))) ORDER BY n`,
	rule:      replica.Latest,
	partRules: map[string]replica.Rule{"question": replica.OneLine},
	put: strings.ReplaceAll(addProjects, "$uid", "subject") + `
		UPDATE projects SET name = coalesce(value ->> '$', uid) FROM $items WHERE uid = subject AND part = 'name';
		UPDATE projects SET question = coalesce(value ->> '$', '') FROM $items WHERE uid = subject AND part = 'question';
		UPDATE projects SET bibliography = coalesce(value ->> '$', '') FROM $items WHERE uid = subject AND part = 'bibliography';
		UPDATE projects SET removed = value IS 'true' FROM $items WHERE uid = subject AND part = 'removed'`,
}, {
	name: "aliases",
	live: `SELECT alias, '', json_quote(id), NULL FROM aliases`,
	rule: replica.Earliest,
	put: `DELETE FROM aliases WHERE alias IN (SELECT subject FROM $items);
		INSERT INTO aliases SELECT subject, value ->> '$' FROM $items WHERE value NOTNULL`,
}, {
	name: "marks",
	live: `SELECT id, uid, json_object('mark', mark, 'marked_ms', marked_ms, 'reason', reason), m.changed_ms
		FROM marks AS m CROSS JOIN projects ON n = project ORDER BY m.rowid`,
	rule: replica.Marks,
	put: strings.ReplaceAll(addProjects, "$uid", "part") + `
		DELETE FROM marks WHERE (id, project) IN (SELECT subject, n FROM $items CROSS JOIN projects ON uid = part WHERE value ISNULL);
		INSERT INTO marks SELECT subject, n, coalesce(value ->> 'mark', ''), coalesce(value ->> 'marked_ms', 0), coalesce(value ->> 'reason', ''), time_ms
			FROM $items CROSS JOIN projects ON uid = part WHERE value NOTNULL
			ON CONFLICT DO UPDATE SET mark = excluded.mark, marked_ms = excluded.marked_ms, reason = excluded.reason, changed_ms = excluded.changed_ms`,
	onPapers: true,
}, {
	name: "notes",
	live: `SELECT id, '', json_quote(note), NULL FROM notes WHERE note != '' ORDER BY rowid`,
	rule: replica.AllTexts,
	put: `INSERT INTO notes SELECT subject, coalesce(value ->> '$', ''), '' FROM $items WHERE true
		ON CONFLICT DO UPDATE SET note = excluded.note;` + dropEmpty,
	settle:   (*merger).reportNotes,
	onPapers: true,
}, {
	name:    "tags",
	live:    `SELECT id, '', tags, NULL FROM notes WHERE tags != '' ORDER BY rowid`,
	refine:  eachTag,
	ordered: true,
	rule:    replica.Earliest,
	put: `INSERT INTO notes SELECT subject, '', coalesce(group_concat(value ->> '$', char(10) ORDER BY time_ms, id), '') FROM (
			SELECT subject, value, time_ms, id, row_number() OVER (PARTITION BY subject, part ORDER BY value = 'null', time_ms, id) AS place
			FROM edits WHERE kind = 'tags' AND subject IN (SELECT subject FROM $items)
		) WHERE place = 1 GROUP BY subject ON CONFLICT DO UPDATE SET tags = excluded.tags;` + dropEmpty,
	onPapers: true,
}, {
	name: "highlights",
	live: `SELECT id, key, json_object('before', preceding, 'created_ms', created_ms, 'note', note, 'section', section, 'text', text, 'version', version), NULL
		FROM highlights ORDER BY created_ms, key`,
	rule: replica.Noted,
	put: `DELETE FROM highlights WHERE (id, key) IN (SELECT subject, part FROM $items);
		INSERT INTO highlights SELECT subject, part, coalesce(value ->> 'version', 0), coalesce(value ->> 'section', ''), coalesce(value ->> 'before', ''),
			coalesce(value ->> 'text', ''), coalesce(value ->> 'note', ''), coalesce(value ->> 'created_ms', time_ms) FROM $items WHERE value NOTNULL`,
	settle:   (*merger).reportRemarks,
	onPapers: true,
}, {
	name: "keys",
	live: `SELECT id, '', json_quote(key), (SELECT min(marked_ms) FROM marks WHERE id = k.id AND marked_ms > 0) FROM cite_keys AS k ORDER BY rowid`,
	rule: replica.Earliest,
	settle: func(m *merger, known registers, _ []replica.Item) {
		m.keys = known // they are shared out last, when it is known which papers are one
	},
	onPapers: true,
}, {
	name: "entries",
	live: `SELECT id, '', entry, changed_ms FROM entries ORDER BY rowid`,
	rule: replica.Entries,
	put: `DELETE FROM entries WHERE id IN (SELECT subject FROM $items);
		DELETE FROM entry_clues WHERE id IN (SELECT subject FROM $items);
		DELETE FROM entry_venues WHERE id IN (SELECT subject FROM $items)`,
	settle:   (*merger).saveEntries,
	onPapers: true,
}, {
	name: "files",
	live: `SELECT id, path, 'true', NULL FROM files ORDER BY rowid`,
	rule: replica.Latest,
	put: `DELETE FROM files WHERE (id, path) IN (SELECT subject, part FROM $items WHERE value ISNULL);
		INSERT OR IGNORE INTO files SELECT subject, part FROM $items WHERE value NOTNULL`,
	onPapers: true,
}, {
	name: "follows",
	live: `SELECT uid, search, 'true', created * 1000 FROM follows CROSS JOIN projects ON n = project ORDER BY id`,
	rule: replica.Latest,
	// The inbox is each library's own, so a follow begins here on the day that it arrives.
	put: strings.ReplaceAll(addProjects, "$uid", "subject") + `
		DELETE FROM follows WHERE (project, search) IN (SELECT n, part FROM $items CROSS JOIN projects ON uid = subject WHERE value ISNULL);
		DELETE FROM inbox WHERE follow != 0 AND follow NOT IN (SELECT id FROM follows);
		INSERT INTO follows SELECT NULL, n, part, $now / 1000, 0 FROM $items CROSS JOIN projects ON uid = subject
			WHERE value NOTNULL AND (n, part) NOT IN (SELECT project, search FROM follows)`,
}, {
	name: "decisions",
	live: `SELECT key, '', body, unixepoch(body ->> 'date') * 1000 FROM citation_decisions`,
	rule: replica.Noted,
	put: `DELETE FROM citation_decisions WHERE key IN (SELECT subject FROM $items);
		INSERT INTO citation_decisions SELECT subject, value FROM $items WHERE value NOTNULL`,
}, {
	name: "digest_decisions",
	live: `SELECT citation, '', json_object('decision', decision, 'note', note), 0 FROM decisions`,
	rule: replica.Noted,
	put: `DELETE FROM decisions WHERE citation IN (SELECT subject FROM $items);
		INSERT INTO decisions SELECT subject, coalesce(value ->> 'decision', ''), coalesce(value ->> 'note', '') FROM $items WHERE value NOTNULL`,
}, {
	name: "checks",
	live: `SELECT ` + checkUID + `, '', json_remove(body, '$.id'), NULL FROM checks AS c ORDER BY id`,
	rule: replica.Checks,
	// A check keeps its number here, even if it was discarded meanwhile. A new one gets the next.
	put: `INSERT OR IGNORE INTO check_uids SELECT id, uid FROM ` + checkUIDs + ` WHERE uid IN (SELECT subject FROM $items);
		INSERT INTO check_uids SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'checks'), 0) + row_number() OVER (ORDER BY position), subject
			FROM $items WHERE value NOTNULL AND subject NOT IN (SELECT uid FROM check_uids);
		DELETE FROM checks WHERE id IN (SELECT id FROM $items CROSS JOIN check_uids ON uid = subject);
		INSERT INTO checks SELECT id, coalesce(value ->> 'session', ''), coalesce(value ->> 'human_verdict', '') != '', value
			FROM $items CROSS JOIN check_uids ON uid = subject WHERE value NOTNULL`,
}, {
	name:      "reviews",
	live:      `SELECT question, model, review, NULL FROM claim_reviews ORDER BY rowid`,
	rule:      replica.Latest,
	put:       `INSERT OR REPLACE INTO claim_reviews SELECT subject, part, value FROM $items WHERE value NOTNULL`,
	onlyGrows: true,
}, {
	name: "earlier_notes",
	// A check's number means nothing elsewhere.
	live: `SELECT iif(subject GLOB 'check *', 'a check', subject), digest(concat(time_ms, why, note)), json_object('note', note, 'why', why), time_ms
		FROM earlier_notes ORDER BY n`,
	rule: replica.Earliest,
	put: `INSERT INTO earlier_notes SELECT NULL, * FROM (
			SELECT DISTINCT coalesce((SELECT id FROM aliases WHERE alias = subject), subject) AS about, value ->> 'note' AS text, value ->> 'why', time_ms
			FROM $items WHERE value NOTNULL
		) WHERE (about, text, time_ms) NOT IN (SELECT iif(subject GLOB 'check *', 'a check', subject), note, time_ms FROM earlier_notes) ORDER BY time_ms`,
	onPapers:  true,
	onlyGrows: true,
}}

// Kinds names the sorts of work that a backup holds.
func Kinds() (names []string) {
	for _, k := range kinds {
		names = append(names, k.name)
	}
	return names
}

func (k kind) ruleFor(item replica.Item) replica.Rule {
	if rule, special := k.partRules[item.Part]; special {
		return rule
	}
	return k.rule
}

// read yields the items as the tables have them.
func (k kind) read(tx *txn) iter.Seq[replica.Edit] {
	nowMS := tx.now().UnixMilli()
	return func(yield func(replica.Edit) bool) {
		for rows := range tx.rows(k.live) {
			e := replica.Edit{Kind: k.name}
			var ms *int64
			tx.check(rows.Scan(&e.Subject, &e.Part, &e.Value, &ms))
			e.TimeMS = *cmp.Or(ms, &nowMS)
			e.Subject, e.Part = strings.ToValidUTF8(e.Subject, "\uFFFD"), strings.ToValidUTF8(e.Part, "\uFFFD") // as JSON will have them
			items := []replica.Edit{e}
			if k.refine != nil {
				items = k.refine(e)
			}
			for _, item := range items {
				if !yield(item) {
					return
				}
			}
		}
	}
}

// eachTag makes an item of each tag, so that adding one does not bring back another.
func eachTag(row replica.Edit) (tags []replica.Edit) {
	for tag := range strings.SplitSeq(row.Value, "\n") {
		row.Part, row.Value = strings.ToLower(tag), replica.Encode(tag)
		tags = append(tags, row)
	}
	return tags
}
