-- Times are Unix seconds, and 0 where unknown. Ids have no version unless said.

-- The latest known version of every paper seen.
CREATE TABLE papers (
	n           INTEGER PRIMARY KEY,
	id          TEXT NOT NULL UNIQUE,
	version     INTEGER NOT NULL,
	submitted   INTEGER NOT NULL, -- published, or else the month of the id
	published   INTEGER NOT NULL,
	updated     INTEGER NOT NULL,
	fetched     INTEGER NOT NULL, -- when the query API last confirmed the record
	categories  TEXT NOT NULL,    -- space-separated, primary first
	title       TEXT NOT NULL,
	authors     TEXT NOT NULL,    -- one a line
	comment     TEXT NOT NULL,
	journal_ref TEXT NOT NULL,
	dois        TEXT NOT NULL,    -- space-separated
	abstract    TEXT NOT NULL
) STRICT;
CREATE INDEX papers_by_date ON papers (submitted, categories, updated);

-- Kept in step by the code: a trigger would flush the index after every row.
CREATE VIRTUAL TABLE papers_fts USING fts5 (
	title, abstract, authors, comment, journal_ref,
	content = 'papers', content_rowid = 'n', tokenize = 'porter unicode61 remove_diacritics 2'
);

-- Particular versions, which never change.
CREATE TABLE versions (
	id     TEXT PRIMARY KEY, -- with its version
	record TEXT NOT NULL     -- JSON
) STRICT;

-- Ids, with or without a version, that a complete answer from arXiv left out.
CREATE TABLE absences (
	id      TEXT PRIMARY KEY,
	created INTEGER NOT NULL,
	expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE searches (
	expr    TEXT NOT NULL,
	page    TEXT NOT NULL, -- sort, order and offset
	total   INTEGER NOT NULL,
	ids     TEXT NOT NULL, -- space-separated
	created INTEGER NOT NULL,
	expires INTEGER NOT NULL,
	PRIMARY KEY (expr, page)
) STRICT;

CREATE TABLE marks (
	id        TEXT PRIMARY KEY,
	mark      TEXT NOT NULL CHECK (mark IN ('', 'kept', 'dismissed', 'proposed')),
	marked_ms INTEGER NOT NULL,
	note      TEXT NOT NULL,
	tags      TEXT NOT NULL, -- one a line
	reason    TEXT NOT NULL
) STRICT;
CREATE INDEX marks_by_mark ON marks (mark, marked_ms);

-- A key is never changed or given to another paper: documents cite it.
CREATE TABLE cite_keys (
	id  TEXT PRIMARY KEY,
	key TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE history (
	n     INTEGER PRIMARY KEY AUTOINCREMENT,
	query TEXT NOT NULL UNIQUE
) STRICT;

-- Rises with every change that a running screen should show.
CREATE TABLE revision (n INTEGER NOT NULL) STRICT;
INSERT INTO revision VALUES (0);
