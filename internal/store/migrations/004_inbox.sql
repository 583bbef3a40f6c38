CREATE TABLE follows (
	id      INTEGER PRIMARY KEY AUTOINCREMENT,
	search  TEXT NOT NULL UNIQUE, -- JSON: the arguments of a search
	created INTEGER NOT NULL,
	through INTEGER NOT NULL      -- the last day whose papers are all in the inbox
) STRICT;

-- Why a paper came to the inbox. A row stays after the paper is decided, so that undo brings it back.
CREATE TABLE inbox (
	id       TEXT NOT NULL,
	follow   INTEGER NOT NULL, -- 0 for news of a kept paper
	why      TEXT NOT NULL,
	added_ms INTEGER NOT NULL,
	PRIMARY KEY (id, follow)
) STRICT, WITHOUT ROWID;

-- The version of each kept paper that the user knows of.
CREATE TABLE watched (
	id      TEXT PRIMARY KEY,
	version INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO watched SELECT id, version FROM marks JOIN papers USING (id) WHERE mark = 'kept';

-- How far an import or a sync has come.
CREATE TABLE bookmarks (
	name     TEXT PRIMARY KEY,
	position TEXT NOT NULL -- JSON
) STRICT, WITHOUT ROWID;

-- One batch of an import then makes one segment of the index.
INSERT INTO papers_fts (papers_fts, rank) VALUES ('hashsize', 16777216);
INSERT INTO papers_fts (papers_fts, rank) VALUES ('automerge', 8);
