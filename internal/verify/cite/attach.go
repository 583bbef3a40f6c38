package cite

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/words"
)

// Dangling is the first use of a key or a number that has no entry.
type Dangling struct {
	document.Place
	Key      string // a number is in brackets
	Sentence string
	Nearest  string // the key that it may be a slip for
}

// danglingNumbers returns the cited numbers that have no entry. It returns none if most lack one, since the list was
// then not read or is not theirs. A PDF's entries can run together, so there only a number beyond the last is
// reported.
func danglingNumbers(uses []pointer, entries map[string][]*passage, isPDF bool) (dangling []Dangling) {
	last := 0
	for label := range entries {
		number, _ := strconv.Atoi(label)
		last = max(last, number)
	}
	seen, resolved := map[string]bool{}, 0
	for _, use := range uses {
		if seen[use.number] || !use.sure {
			continue
		}
		seen[use.number] = true
		number, _ := strconv.Atoi(use.number)
		isPlausible := number <= 2*last+maxRange/3 && !(isPDF && (number <= last || use.Others > 0))
		if len(entries[use.number]) > 0 {
			resolved++
		} else if isPlausible && !strings.HasPrefix(use.number, "^") {
			dangling = append(dangling, Dangling{Place: use.Place, Key: "[" + use.number + "]", Sentence: use.Written})
		}
	}
	if len(dangling) > resolved {
		return nil
	}
	return dangling
}

// listed is a reference and its document.
type listed struct {
	*Reference
	in *Document
}

// directory finds entries by what a text calls them.
type directory struct {
	byKey, byAuthor map[string][]listed
	keys            []string
}

// Attach gives each entry the sentences that cite it by key, or by author and year, from any of the
// documents. It finds the keys that have no entry.
func Attach(documents []Document) {
	if !slices.ContainsFunc(documents, func(d Document) bool { return len(d.pointers) > 0 }) {
		return
	}
	dir := directoryOf(documents)
	for i := range documents {
		d := &documents[i]
		var missing []pointer
		resolved := 0
		for _, p := range d.pointers {
			entries := nearest(dir.entriesOf(p.target), d)
			if p.surname != "" && !areOneWork(entries) {
				continue
			}
			for _, entry := range entries {
				if len(entry.Claims) < MaxClaims {
					entry.Claims = append(entry.Claims, p.Claim)
				}
			}
			if p.sure && len(entries) == 0 {
				missing = append(missing, p)
			} else if p.sure {
				resolved++
			}
		}
		d.pointers = nil
		d.addMissing(missing, resolved, dir, documents)
	}
}

func directoryOf(documents []Document) directory {
	dir := directory{byKey: map[string][]listed{}, byAuthor: map[string][]listed{}}
	for i := range documents {
		d := &documents[i]
		for ref := range d.All() {
			if key := cmp.Or(ref.Key, ref.label); key != "" {
				dir.keys = append(dir.keys, key)
				dir.byKey[strings.ToLower(key)] = append(dir.byKey[strings.ToLower(key)], listed{ref, d})
			}
			if ref.AuthorsSure && len(ref.Authors.Names) > 0 {
				surname := ref.Authors.Names[0].Surname()
				dir.byAuthor[surname] = append(dir.byAuthor[surname], listed{ref, d})
			}
		}
	}
	return dir
}

func lastWordOf(name string) string {
	all := words.Split(name)
	return all[len(all)-1]
}

func (dir directory) entriesOf(t target) (entries []listed) {
	if t.key != "" {
		return dir.byKey[strings.ToLower(t.key)]
	}
	year, _ := strconv.Atoi(t.year[:4])
	for _, entry := range dir.byAuthor[lastWordOf(t.surname)] {
		authors := entry.Authors.Names
		hasSecond := t.second == "" || len(authors) > 1 && authors[1].Surname() == lastWordOf(t.second)
		hasYear := slices.Contains(entry.Years, year) || len(entry.Years) == 0 && strings.Contains(entry.Passage, t.year)
		if hasSecond && hasYear && (len(t.year) == 4 || strings.Contains(entry.Passage, t.year)) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// areOneWork reports whether the entries that match an author and a year are all of one work.
func areOneWork(entries []listed) bool {
	return !slices.ContainsFunc(entries, func(e listed) bool {
		return e.Reference != entries[0].Reference && (e.ID.Base == "" || e.ID.Base != entries[0].ID.Base)
	})
}

// nearest returns the entries in the document itself, or else those in the closest folder, since two projects may share a key.
func nearest(entries []listed, from *Document) (best []listed) {
	most := -1
	for _, entry := range entries {
		shared := sharedFolders(entry.in.Name, from.Name)
		if entry.in == from {
			shared = len(from.Name) + 1
		}
		if shared > most {
			most, best = shared, nil
		}
		if shared == most {
			best = append(best, entry)
		}
	}
	return best
}

func sharedFolders(a, b string) (count int) {
	first, second := strings.Split(filepath.Dir(a), string(filepath.Separator)), strings.Split(filepath.Dir(b), string(filepath.Separator))
	for count < min(len(first), len(second)) && first[count] == second[count] {
		count++
	}
	return count
}

// addMissing records the keys that have no entry. If the bibliography was evidently not given, it adds one problem instead.
func (d *Document) addMissing(missing []pointer, resolved int, dir directory, documents []Document) {
	const fewSlips, maxHints = 3, 100
	seen := map[string]bool{}
	missing = slices.DeleteFunc(missing, func(p pointer) bool {
		if seen[p.key] {
			return true
		}
		seen[p.key] = true
		isDefined := strings.Contains(d.Text, "[@"+p.key+"]:") // as a link, or as an alias for an address
		return isDefined || slices.ContainsFunc(documents, func(other Document) bool {
			return other.hasBrokenEntry(p.key) || d.labels != nil && other.labels[p.key]
		})
	})
	if len(missing) > 0 && (len(dir.keys) == 0 || len(missing) > max(resolved, fewSlips)) {
		d.Problems = append(d.Problems, d.Name+" cites "+words.Count(len(missing), "key")+" with no entry here, such as "+missing[0].key+
			"; to check what it says of them, name its bibliography too, or its folder")
		return
	}
	for i, p := range missing {
		key := Dangling{Place: p.Place, Key: p.key, Sentence: p.Written}
		if i < maxHints {
			key.Nearest = words.Nearest(p.key, dir.keys)
		}
		d.Dangling = append(d.Dangling, key)
	}
}

// hasBrokenEntry reports an entry that could not be read, which is a problem of its own.
func (d Document) hasBrokenEntry(key string) bool {
	return len(d.Problems) > 0 && strings.HasSuffix(strings.ToLower(d.Name), ".bib") && strings.Contains(d.Text, "{"+key+",")
}

// Citing returns the first sentences that cite the reference from elsewhere.
func (r *Reference) Citing() []Sentence {
	if len(r.Sentences) > 0 {
		return r.Sentences
	}
	var sentences []Sentence
	for _, c := range r.Claims {
		if c.Elsewhere && len(sentences) < MaxSentences {
			sentences = append(sentences, Sentence{File: c.File, Line: c.Line, Text: c.Written})
		}
	}
	return sentences
}
