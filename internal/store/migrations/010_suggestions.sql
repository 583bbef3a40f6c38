-- Where a project's suggestions may come from, once the user has said.
CREATE TABLE suggestion_sources (
	project INTEGER PRIMARY KEY REFERENCES projects,
	sources TEXT NOT NULL
) STRICT;

-- The papers that the user met as suggestions, so that the rate of keeps counts no others.
CREATE TABLE suggested (
	project INTEGER NOT NULL REFERENCES projects,
	id      TEXT NOT NULL,
	PRIMARY KEY (project, id)
) STRICT, WITHOUT ROWID;
