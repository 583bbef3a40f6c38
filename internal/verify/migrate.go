package verify

// Store formats 4 and 5 kept, for a decision, only a digest of the id and of the words that their readers
// took for its passage. This file finds those words again by trying the ways in which a document could
// have been read and cut, and then stores the decision with its citation.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

const (
	format5Prefix = "2-"
	// A passage reached this far from its id, in bytes. Beyond nearestCut, it may have been cut within a word.
	oldReach, nearestCut = 760, 300
	// maxSearches bounds the citations of one run for which every cut is tried.
	maxSearches = 2000
	// searched is the kind under which the store notes documents that were tried.
	searched = "searched for decisions"
)

// migration is the digests that are still to be placed.
type migration struct {
	decisions map[digest][]CitationDecision
	readings  map[*cite.Document][]reading
}

func (v *Verifier) migrateDecisions(ctx context.Context, result *Result) error {
	old, err := decodeDecisions(v.store.DigestDecisions(ctx))
	if len(old) == 0 || len(result.Citations) == 0 {
		return err
	}
	source := result.Citations[0].source
	tried, err := v.store.Answers(ctx, searched, []string{source})
	if err != nil {
		return err
	}
	m := migration{decisions: map[digest][]CitationDecision{}, readings: map[*cite.Document][]reading{}}
	for _, d := range old {
		var key digest
		if text := strings.TrimPrefix(d.Key, format5Prefix); len(text) == 2*len(key) {
			_, _ = hex.Decode(key[:], []byte(text)) // one that is no digest matches nothing
			m.decisions[key] = append(m.decisions[key], d)
		}
	}
	var keys, replaced []string
	var found []CitationDecision
	searches := 0
	for d, citations := range result.ByDocument() {
		for _, c := range citations {
			matches := m.decisions[c.digest()]
			if matches == nil && len(tried) == 0 && searches < maxSearches {
				searches++
				matches = m.search(ctx, d, c)
			}
			if matches != nil {
				migrated, parts := m.merge(c, matches)
				keys, found, replaced = append(keys, c.Key), append(found, migrated), append(replaced, parts...)
			}
		}
	}
	if len(keys) > 0 {
		_, err = v.editDecisions(ctx, keys, replaced, func(i int, d *CitationDecision) {
			if d.Decision.Decision == "" {
				d.Decision.Decision, d.Subject = found[i].Decision.Decision, found[i].Subject
			}
			d.Note = paper.AddNote(d.Note, found[i].Note)
		})
	}
	if err != nil || len(tried) > 0 {
		return err
	}
	return v.store.SaveAnswers(ctx, searched, []store.Answer{{Question: source, Age: 30 * 24 * time.Hour}})
}

// merge makes one decision of a citation's rows, and returns their keys. Format 5 had a row for each flagged
// claim from elsewhere too, and a confirmation there did not cover a claim that lacked one.
func (m migration) merge(c Citation, rows []CitationDecision) (d CitationDecision, keys []string) {
	d.Subject = c.subject()
	for _, row := range rows {
		d.Decision.Decision = cmp.Or(d.Decision.Decision, row.Decision.Decision)
		d.Note = paper.AddNote(d.Note, row.Note)
		keys = append(keys, row.Key)
		for _, one := range c.Claims {
			parts := m.decisions[digestOf(row.Key, one.Text)]
			for _, part := range parts {
				d.Note = paper.AddNote(d.Note, part.Note)
				keys = append(keys, part.Key)
			}
			if len(parts) == 0 && one.source.Elsewhere && strings.HasPrefix(row.Key, format5Prefix) {
				d.Problems = slices.DeleteFunc(d.Problems, func(p SeenProblem) bool { return p.Cited == one.Text })
			}
		}
	}
	return d, keys
}

// reading is a document's text with a line for each block, and a NUL in place of each address and id.
type reading struct {
	document *cite.Document // whose lines the anchors have
	text     string
	anchors  []anchor
}

// anchor is the end of an id, or of its link's text.
type anchor struct {
	mention.ID
	at, line int
	nth      int // how many mentions of the paper are before it in its line
}

// search tries the cuts around each mention of the citation's id, the nearest first.
func (m migration) search(ctx context.Context, d *cite.Document, c Citation) []CitationDecision {
	if found := m.decisions[digestOf(c.ID, c.Reference.Passage)]; found != nil {
		return found
	}
	if m.readings[d] == nil {
		m.readings[d] = readingsOf(ctx, d)
	}
	for _, r := range m.readings[d] {
		as := c
		if r.document != d {
			as.Reference = counterpart(d, c.Reference, r.document)
		}
		for _, a := range r.anchors {
			if as.Reference == nil || !isOwn(r.document, as.Reference, a) {
				continue
			}
			before, after := r.text[max(a.at-2*oldReach, 0):a.at], r.text[a.at:min(a.at+2*oldReach, len(r.text))]
			if found := m.anyCut(as, before, after); found != nil {
				return found
			}
		}
	}
	return nil
}

func ofPaper(d *cite.Document, base string) (references []*cite.Reference) {
	for i := range d.References {
		if d.References[i].ID.Base == base {
			references = append(references, &d.References[i])
		}
	}
	return references
}

// counterpart is the same citation of a paper, by their order, in another reading of its document; or nil.
func counterpart(d *cite.Document, ref *cite.Reference, other *cite.Document) *cite.Reference {
	others := ofPaper(other, ref.ID.Base)
	if at := slices.Index(ofPaper(d, ref.ID.Base), ref); at >= 0 && at < len(others) {
		return others[at]
	}
	return nil
}

// isOwn reports a mention of a reference's id to which no other citation of the paper is closer.
func isOwn(d *cite.Document, ref *cite.Reference, a anchor) bool {
	if a.ID.ID.Base != ref.ID.Base || ref.ID.Base == "" && a.Written != ref.Written {
		return false
	}
	distance := func(line int) int { return max(a.line-line, line-a.line) }
	var onItsLine []*cite.Reference
	for _, other := range ofPaper(d, ref.ID.Base) {
		if distance(other.Line) < distance(ref.Line) {
			return false
		}
		if other.Line == ref.Line {
			onItsLine = append(onItsLine, other)
		}
	}
	return len(onItsLine) < 2 || onItsLine[min(a.nth, len(onItsLine)-1)] == ref
}

func (m migration) anyCut(c Citation, before, after string) []CitationDecision {
	spaced := func(text string) string {
		return strings.TrimRight(words.Spaced(strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "")), " ")
	}
	var tails [][]byte // each what the next cut adds
	done := ""
	for _, end := range cutsOf(after, 0) {
		if added, extends := strings.CutPrefix(spaced(after[:end]), done); extends && (added != "" || end == 0) {
			tails, done = append(tails, []byte(added)), done+added
		}
	}
	citing := []byte(spaced(c.citingText()))
	var sum [sha256.Size]byte
	for _, start := range cutsOf(before, len(before)) {
		said := []byte(c.ID + "\n" + strings.TrimLeft(spaced(before[start:]+" arXiv:"+c.Reference.Written), " "))
		running := sha256.New()
		running.Write(said)
		for _, tail := range tails {
			running.Write(tail)
			if found := m.decisions[digest(running.Sum(sum[:0]))]; found != nil {
				return found
			}
			if len(citing) == 0 {
				continue
			}
			cited, _ := running.(hash.Cloner).Clone() // SHA-256 always can
			cited.Write(citing)
			if found := m.decisions[digest(cited.Sum(sum[:0]))]; found != nil {
				return found
			}
		}
	}
	return nil
}

// cutsOf returns, in order, the offsets beside punctuation and addresses, and all that are far from the id within its own block.
func cutsOf(text string, id int) []int {
	cuts := []int{0, len(text)}
	for at, char := range text {
		from, to := min(at, id), max(at, id)
		isFar := to-from > nearestCut && to-from < oldReach && !strings.Contains(text[from:to], "\n")
		if isFar || strings.ContainsRune("\x00\n\t.?!:;,()[]。", char) {
			cuts = append(cuts, at, at+utf8.RuneLen(char))
		}
	}
	slices.Sort(cuts)
	return slices.DeleteFunc(slices.Compact(cuts), func(at int) bool { return at > len(text) })
}

// readingsOf has today's reading, and those of format 4. That labelled a row's cells, kept
// more of a source's markup, read TeX by patterns, and had pdftotext read a PDF.
func readingsOf(ctx context.Context, d *cite.Document) []reading {
	readings := []reading{readingOf(d, d.Prose, nil), readingOf(d, linesOf(d.Text), nil)}
	if slices.ContainsFunc(d.Prose, func(b document.Block) bool { return b.Header != nil }) {
		readings = append(readings, readingOf(d, d.Prose, map[document.Role]string{document.Title: "Title: ", document.Authors: "Authors: "}))
	}
	if isTeX.MatchString(d.Text) {
		readings = append(readings, readingOf(d, linesOf(withoutTeX(d.Text)), nil))
	}
	if strings.EqualFold(filepath.Ext(d.Path), ".pdf") {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		text, _ := exec.CommandContext(ctx, "pdftotext", "-q", "-enc", "UTF-8", d.Path, "-").Output() // without it, format 4 read no PDF
		printed := cite.Read("printed.txt", string(text))
		readings = append(readings, readingOf(&printed, printed.Prose, nil), readingOf(&printed, linesOf(printed.Text), nil))
	}
	return readings
}

func linesOf(text string) (blocks []document.Block) {
	for i, line := range strings.Split(text, "\n") {
		blocks = append(blocks, document.Block{Place: document.Place{Line: i + 1}, Text: line})
	}
	return blocks
}

func readingOf(d *cite.Document, blocks []document.Block, labels map[document.Role]string) reading {
	var text strings.Builder
	var anchors []anchor
	for _, b := range blocks {
		hidden := make([]bool, len(b.Text))
		ending := map[int][]mention.ID{}
		hide := func(start, end int) {
			for i := start; i < end; i++ {
				hidden[i] = true
			}
		}
		for _, at := range mention.Addresses(b.Text) {
			hide(at[0], at[1])
		}
		for _, id := range mention.Find(b.Text) {
			hide(id.Start, id.End)
			ending[id.End] = append(ending[id.End], id)
		}
		for _, span := range b.Spans {
			ending[span.End] = append(ending[span.End], mention.InAddress(span.Target)...)
		}
		for at, column := 0, 0; at <= len(b.Text); at++ {
			for _, id := range mention.Distinct(ending[at]) {
				a := anchor{ID: id, at: text.Len(), line: b.PlaceAt(max(at-1, 0)).Line}
				for i := len(anchors) - 1; i >= 0 && anchors[i].line == a.line && a.nth == 0; i-- {
					if anchors[i].SamePaper(id) {
						a.nth = anchors[i].nth + 1
					}
				}
				anchors = append(anchors, a)
				text.WriteByte(0)
			}
			if (at == 0 || b.Text[at-1] == '\t') && column < len(b.Header) {
				text.WriteString(labels[document.RoleOf(b.Header[column])])
				column++
			}
			if at < len(b.Text) && !hidden[at] {
				text.WriteByte(b.Text[at])
			}
		}
		text.WriteByte('\n')
	}
	return reading{d, text.String(), anchors}
}

var (
	isTeX      = lazyregexp.New(`\\[a-zA-Z]+ ?[{[]`)
	texComment = lazyregexp.New(`(?m)(^|[^\\\w/])%.*$`)
	texItem    = lazyregexp.New(`\\bibitem\s*(?:\[(?:[^\[\]{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\])?\s*\{[^{}]*\}`)
	texCite    = lazyregexp.New(`\\(?:[a-z]*cite[a-z]*)\*?(?:\[[^\]]*\])*\{[^{}]*\}`)
	texSetup   = lazyregexp.New(`\\(?:begin|end|label|usepackage|documentclass|bibliography\w*|natexlab)(?:\[[^\]]*\])?\{[^{}]*\}|` +
		`\\bib(?:info|field)\s*\{\w*\}|\\Bibitem\w+\s*(?:\{\w*\})?|\\urlprefix`)
	texEmphasis = lazyregexp.New(`(?:\\(?:emph|textit|textbf)\s*\{|\{\\(?:em|it|bf)\b)((?:[^{}]|\{[^{}]*\})*)\}`)
	texLink     = lazyregexp.New(`\\href\s*\{([^{}]*)\}(\s*)\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`)
	texEprint   = lazyregexp.New(`\\(?:showeprint|eprint|Eprint|arxiv|arXiv|doarXiv)(?:\[[^\]]*\])?\s*\{([^{}]*)\}`)
	texURL      = lazyregexp.New(`\\(?:url|path|doi|nolinkurl)\s*\{([^{}]*)\}`)
	texHeading  = lazyregexp.New(`\\(?:(?:sub)*section|chapter|paragraph)\*?\{((?:[^{}]|\{[^{}]*\})*)\}`)
)

// withoutTeX keeps the lines, and the commands that format 4 did not know.
func withoutTeX(source string) string {
	keepingLines := func(pattern lazyregexp.Regexp, with string) {
		source = pattern.ReplaceAllStringFunc(source, func(match string) string { return with + strings.Repeat("\n", strings.Count(match, "\n")) })
	}
	source = texComment.ReplaceAllString(source, "$1")
	keepingLines(texItem, ". ")
	keepingLines(texCite, "[cited]")
	keepingLines(texSetup, "")
	source = texEmphasis.ReplaceAllString(source, "*$1*")
	source = texLink.ReplaceAllString(source, "$3 $1 $2")
	source = texEprint.ReplaceAllString(source, " arXiv:$1")
	source = texURL.ReplaceAllString(source, " $1")
	source = texHeading.ReplaceAllString(source, ". $1.")
	source = strings.NewReplacer(`\item`, ". ", `\footnote{`, " {", "~", " ", `\~`, `\~`).Replace(source)
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		lines[i] = tex.Plain(line)
	}
	return strings.NewReplacer("{", "", "}", "").Replace(strings.Join(lines, "\n"))
}
