-- What one conversation, or one person's check, searched for and was shown.
CREATE TABLE trails (
	name TEXT PRIMARY KEY,
	used INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX trails_by_use ON trails (used);

CREATE TABLE trail_searches (
	trail    TEXT NOT NULL REFERENCES trails ON DELETE CASCADE,
	identity TEXT NOT NULL, -- equal for searches that are not different
	search   TEXT NOT NULL, -- JSON
	spent    INTEGER NOT NULL,
	UNIQUE (trail, identity)
) STRICT;

CREATE TABLE trail_papers (
	trail   TEXT NOT NULL REFERENCES trails ON DELETE CASCADE,
	id      TEXT NOT NULL, -- with its version, if known
	missing INTEGER NOT NULL, -- a tool said that there is no such paper
	shown   TEXT NOT NULL, -- JSON: the byte ranges of the abstract that were delivered
	record  TEXT NOT NULL, -- JSON once the whole abstract was; else empty
	UNIQUE (trail, id)
) STRICT;

CREATE TABLE checks (
	id       INTEGER PRIMARY KEY AUTOINCREMENT,
	trail    TEXT NOT NULL,
	reviewed INTEGER NOT NULL,
	body     TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX checks_by_trail ON checks (trail);
CREATE INDEX checks_by_review ON checks (reviewed, id DESC);
