-- A line of work, with its own marks and follows. A removed one keeps them, so that it can be had back.
CREATE TABLE projects (
	n            INTEGER PRIMARY KEY,
	uid          TEXT NOT NULL UNIQUE, -- the same on every machine: its first name, in lower case
	name         TEXT NOT NULL,
	question     TEXT NOT NULL,
	bibliography TEXT NOT NULL,
	removed      INTEGER NOT NULL,
	changed_ms   INTEGER NOT NULL
) STRICT;
INSERT INTO projects VALUES (1, 'default', 'default', '', '', 0, 0);

CREATE TABLE current_project (n INTEGER NOT NULL REFERENCES projects) STRICT;
INSERT INTO current_project VALUES (1);

-- A note and tags belong to the paper, and a mark to a project.
CREATE TABLE notes (
	id   TEXT PRIMARY KEY,
	note TEXT NOT NULL,
	tags TEXT NOT NULL -- one a line
) STRICT;
INSERT INTO notes SELECT id, note, tags FROM marks WHERE note != '' OR tags != '' ORDER BY rowid;

-- A row with no mark remembers a removal.
CREATE TABLE project_marks (
	id         TEXT NOT NULL,
	project    INTEGER NOT NULL REFERENCES projects,
	mark       TEXT NOT NULL CHECK (mark IN ('', 'kept', 'dismissed', 'proposed')),
	marked_ms  INTEGER NOT NULL,
	reason     TEXT NOT NULL,
	changed_ms INTEGER NOT NULL, -- later than marked_ms after an undo
	PRIMARY KEY (id, project)
) STRICT;
INSERT INTO project_marks SELECT id, 1, mark, marked_ms, reason, marked_ms FROM marks ORDER BY rowid;
DROP TABLE marks;
ALTER TABLE project_marks RENAME TO marks;
CREATE INDEX marks_by_mark ON marks (project, mark, marked_ms);

CREATE TABLE project_follows (
	id      INTEGER PRIMARY KEY AUTOINCREMENT,
	project INTEGER NOT NULL REFERENCES projects,
	search  TEXT NOT NULL, -- JSON: the arguments of a search
	created INTEGER NOT NULL,
	through INTEGER NOT NULL, -- the last day whose papers are all in the inbox
	UNIQUE (project, search)
) STRICT;
INSERT INTO project_follows SELECT id, 1, search, created, through FROM follows;
DELETE FROM sqlite_sequence WHERE name = 'project_follows';
INSERT INTO sqlite_sequence SELECT 'project_follows', seq FROM sqlite_sequence WHERE name = 'follows';
DROP TABLE follows;
ALTER TABLE project_follows RENAME TO follows;

-- A paper as the user's own bibliography has it. One with no arXiv id is also a row of papers, under "doi:…" or "ref:KEY".
CREATE TABLE entries (
	id         TEXT PRIMARY KEY,
	entry      TEXT NOT NULL, -- JSON
	changed_ms INTEGER NOT NULL
) STRICT;

-- The files that are attached to a paper.
CREATE TABLE files (
	id   TEXT NOT NULL,
	path TEXT NOT NULL,
	UNIQUE (id, path)
) STRICT;

-- Other ids of a paper. An arXiv id stands for a DOI, and either for a "ref:"; never the other way round.
CREATE TABLE aliases (
	alias TEXT PRIMARY KEY,
	id    TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Derived from entries: the venue that each names, and the titles, ids and keys by which it is found.
CREATE TABLE entry_venues (
	id    TEXT PRIMARY KEY,
	venue TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE entry_clues (
	clue TEXT NOT NULL,
	id   TEXT NOT NULL,
	PRIMARY KEY (clue, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX entry_clues_by_id ON entry_clues (id);
CREATE INDEX papers_by_doi ON papers (lower(dois)) WHERE dois != '';
CREATE INDEX cite_keys_in_any_case ON cite_keys (key COLLATE NOCASE);

-- The user's work as backups carry it: the edits that no later one has replaced. See package replica.
CREATE TABLE edits (
	n        INTEGER PRIMARY KEY AUTOINCREMENT,
	kind     TEXT NOT NULL,
	subject  TEXT NOT NULL,
	part     TEXT NOT NULL,
	value    TEXT NOT NULL, -- JSON; null for a removal
	time_ms  INTEGER NOT NULL,
	id       TEXT NOT NULL,
	replaces TEXT NOT NULL  -- ids, space-separated
) STRICT;
CREATE INDEX edits_by_kind ON edits (kind);

-- What other libraries call a check that came from one of them.
CREATE TABLE check_uids (
	id  INTEGER PRIMARY KEY,
	uid TEXT NOT NULL UNIQUE
) STRICT;

-- What a merge had to decide for the user.
CREATE TABLE notices (
	text    TEXT NOT NULL,
	time_ms INTEGER NOT NULL,
	told    INTEGER NOT NULL
) STRICT;

-- How far backups and the sync folder have come.
CREATE TABLE backup_state (
	name  TEXT PRIMARY KEY,
	state TEXT NOT NULL -- JSON
) STRICT, WITHOUT ROWID;
