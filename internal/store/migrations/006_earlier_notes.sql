-- Text that the user wrote and that no note holds any more. Rows are never removed.
CREATE TABLE earlier_notes (
	n       INTEGER PRIMARY KEY,
	subject TEXT NOT NULL, -- what the note was on: a paper's id, "check 3", or a citation
	note    TEXT NOT NULL,
	why     TEXT NOT NULL CHECK (why IN ('replaced', 'deleted', 'unsaved')),
	time_ms INTEGER NOT NULL
) STRICT;
