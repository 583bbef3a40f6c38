// Package cite finds the citations in a document's blocks, and what each one says
// of its paper. It knows nothing of arXiv's records.
//
// A record's fields are taken as they are. In other blocks each id gets its scope, the text
// that speaks of it, and package tagger labels its words. The sentences that cite a work
// become its claims. Last, a sweep of the source adds any id that no block had.
//
// A key, or an author and a year, is looked up in all the files that were named, the closest
// folder first. Where a marker could mean several entries, its sentence goes to none.
//
// A key with no entry is reported at its first use. If most of a file's keys have none, one note
// asks for its bibliography instead. In a PDF only a number past the last entry is reported, and
// nowhere a number that may say which thing is meant, as in "the layers [6]".
//
// An id under a key or a column for other works, such as "baseline", is not held to its
// record's title, and a saved arXiv page does not cite itself.
package cite
