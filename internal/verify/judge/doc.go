// Package judge compares what a citation claims with a record. It does no I/O: a
// Verdict says what further facts could change it.
//
// It starts from the record, and looks for its title and its authors in the passage. Another
// title is an error only if it is in a field, the tagger is sure of it, the authors are wrong
// too, or another paper has it.
//
// What a passage gets for its title:
//
//   - the record's title, or its opening with an ellipsis: verified;
//   - that title with a word changed or added: a warning;
//   - another title in a field or a column, where the tagger is sure of one, or where the
//     document's other entries have theirs: an error;
//   - the title of another real paper: an error, with that paper as the suggestion;
//   - words that are only likely to be a title, or the right authors beside words that
//     nothing sets off as one: a warning;
//   - people of whom most are not on the paper: an error, or a warning if they may be another work's;
//   - none of these: exists.
//
// If arXiv cannot be asked for a current record and the earlier versions, a title or author
// error becomes a warning, and the citation is unchecked. A reading that is not sure is never
// not_found for want of a record. A journal or a workshop may be cited a year off either way.
package judge
