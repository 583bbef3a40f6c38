package report

// A patch leaves citation keys, @string definitions and line endings alone. An author list that
// ends in "and others" keeps its length, as does one for a paper with over 100 authors. A new venue
// brings its entry type and year, and the old venue's volume, pages, editors and publisher go.
//
// When a preprint becomes its published version, the key, the authors, eprint and url stay, and the
// preprint's month, volume, pages and DOI go. New fields follow the entry's indentation, alignment
// and quoting, and BibLaTeX's names if it has date or journaltitle.
//
// A SARIF log always says that the run was successful, since GitHub rejects one that does not.
// An unchecked citation and an unread file are warnings in it.
