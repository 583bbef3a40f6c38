-- What a person decided about a citation, with the words that it was about.
-- A row of decisions has only their digest, and moves here when its document is next verified.
CREATE TABLE citation_decisions (
	key  TEXT PRIMARY KEY,
	body TEXT NOT NULL -- JSON
) STRICT, WITHOUT ROWID;

DELETE FROM decisions WHERE decision = '' AND note = '';
