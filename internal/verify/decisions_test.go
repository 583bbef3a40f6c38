package verify_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// draft is a file that is edited between verifications.
type draft struct {
	*testing.T
	rig  *rig.Rig
	path string
}

func newDraft(t *testing.T, name string) draft {
	return draft{t, labelledRig(t), filepath.Join(t.TempDir(), name)}
}

func (d draft) verified(text string) verify.Result {
	d.Helper()
	expect.NoError(d, os.WriteFile(d.path, []byte(sourdough.Replace(text)), 0o600))
	return verifyPath(d.T, d.rig.Service, d.path)
}

func verifyPath(t *testing.T, s *core.Service, path string) verify.Result {
	t.Helper()
	documents, err := cite.Files{}.ReadPath(t.Context(), path)
	expect.NoError(t, err)
	v, err := s.Verifier.VerifyWith(t.Context(), documents, verify.Options{All: true})
	expect.NoError(t, err)
	return v
}

func (d draft) decide(c verify.Citation, decision, note string) verify.Decided {
	d.Helper()
	change := verify.DecisionChange{Decision: &decision, Note: &paper.NoteEdit{Base: c.Note, Text: note}}
	done, err := d.rig.Service.Verifier.Decide(d.Context(), []verify.Citation{c}, change)
	expect.NoError(d, err)
	return done
}

func decisionsOf(v verify.Result) string {
	var all []string
	for _, c := range v.Citations {
		all = append(all, c.Decision.Decision+"/"+c.Lapsed+"/"+c.Note)
	}
	for _, d := range v.Detached {
		all = append(all, "detached/"+d.Note)
	}
	return strings.Join(all, ", ")
}

func TestWhenADecisionHolds(t *testing.T) {
	t.Parallel()
	const (
		entry = "[1] M. Okonkwo and H. Salo. $TITLE. 2022. $ID"
		wrong = "[1] M. Okonkwo and H. Salo. $OTHER. 2022. $ID"
		claim = "A microphone can tell when to bake ($ID)."
	)
	for _, c := range []struct{ name, before, decision, after, want string }{
		{"edits elsewhere", entry, "confirmed", "# Notes\n\nMore text.\n\n" + entry, "confirmed//seen"},
		{"another style", entry, "confirmed", "[1] Okonkwo, M., & Salo, H. (2022). $TITLE. Preprint, $URL", "confirmed//seen"},
		{"a longer passage", claim, "confirmed", "# Bread\n\nWe bake.\n\n" + strings.ReplaceAll(claim, " to", "\nto"), "confirmed//seen"},
		{"the claim is turned round", claim, "confirmed", strings.Replace(claim, "can", "cannot", 1), "/confirmed/seen"},
		{"a decimal point goes", "It needs 1.5 GB to bake ($ID).", "confirmed", "It needs 15 GB to bake ($ID).", "/confirmed/seen"},
		{"a sign changes", "Its loss stays < 2 when baking ($ID).", "confirmed", "Its loss stays < -2 when baking ($ID).", "/confirmed/seen"},
		{"a new problem", entry, "confirmed", strings.Replace(entry, "M. Okonkwo and H. Salo", "D. Roe and J. Doe", 1), "/confirmed/seen"},
		{"the rejected entry is mended", strings.Replace(entry, "2022.", "2012.", 1), "rejected", entry, "/rejected/seen"},
		{"the rejected entry is only tidied", wrong, "rejected", strings.Replace(wrong, "M. Okonkwo", "Marta Okonkwo", 1), "rejected//seen"},
		{"another passage on the paper", wrong + "\n", "rejected", claim + "\n\n" + wrong, "//, rejected//seen"},
		{"the citation is deleted", entry, "rejected", "[1] arXiv:2203.90012", "//, detached/seen"},
		{"a like work with no id", "@article{a, title={$OTHER}, author={Dana Roe}, year=2020}", "rejected",
			"@article{a, title={Ironing Shirts with Hard Robot Feet}, author={Dana Roe}, year=2020}", "//, detached/seen"},
	} {
		d := newDraft(t, "draft.md")
		d.decide(d.verified(c.before).Citations[0], c.decision, "seen")
		expect.Equal(t, c.name, decisionsOf(d.verified(c.after)), c.want)
		expect.Equal(t, c.name+", and back", decisionsOf(d.verified(c.before)), c.decision+"//seen")
	}
}

func TestAChangeOfReaderDetachesNoDecision(t *testing.T) {
	t.Parallel()
	const text = "A microphone can tell when to bake in 9 of 10 bakeries ($ID)."
	d := newDraft(t, "draft.md")
	c := d.verified(text).Citations[0]
	c.Key = "as another reader had it"
	c.Reference.Passage = "phone can tell when to bake in 9 of 10 textbf bakeries (arXiv:2203.90011). It goes on"
	c.Claims[0].Text = "phone can tell when to bake in 9 of 10 textbf bakeries"
	d.decide(c, verify.Confirmed, "seen")
	expect.Equal(t, "the same file", decisionsOf(d.verified(text)), "confirmed//seen")
	expect.Equal(t, "and after an edit elsewhere", decisionsOf(d.verified("# Bread\n\n"+text)), "confirmed//seen")
}

func TestANoteOnACitationSurvivesAnotherProcessAndUndo(t *testing.T) {
	t.Parallel()
	d := newDraft(t, "draft.md")
	stale := d.verified("$ID").Citations[0]
	first := d.decide(stale, verify.Rejected, "mine")
	expect.Equal(t, "told of both", d.decide(stale, verify.Rejected, "theirs").BothKept, true)
	_, err := d.rig.Service.Verifier.Undo(t.Context(), first)
	expect.NoError(t, err)
	now := d.verified("$ID").Citations[0]
	expect.Equal(t, "note", now.Note, "theirs\n\nmine")

	d.decide(now, "", "")
	earlier, err := d.rig.Service.Library.EarlierNotes(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, "what was erased", earlier[0].Note, "theirs\n\nmine")
}

// Each library was written by the release of its format, which decided on every citation of
// every document, with the note "NAME:LINE ID".
func TestReleasedDecisionsAreMigrated(t *testing.T) {
	var documents []string
	for _, pattern := range []string{"testdata/verify/cases/*", "internal/verify/testdata/released/documents/*"} {
		found, err := filepath.Glob(filepath.Join(testkit.Root(), pattern))
		expect.NoError(t, err)
		documents = append(documents, slices.DeleteFunc(found, func(name string) bool { return strings.HasSuffix(name, ".want") })...)
	}
	for _, format := range []string{"format4", "format5"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			path := unpacked(t, "testdata/released/"+format+".db.gz")
			s := labelledRig(t).Reopen(t, func(c *config.Config) { c.Paths.Store = path })
			before, err := s.Verifier.Decisions(t.Context())
			expect.NoError(t, err)
			shown := map[string]string{}
			for _, name := range documents {
				for _, c := range verifyPath(t, s, name).Citations {
					shown[c.Note] = c.Decision.Decision
					if c.Note != "" && !strings.HasSuffix(c.Note, " "+c.ID) {
						t.Errorf("%s has the note %q", c.Where(), c.Note)
					}
				}
			}
			for _, d := range before {
				expect.Equal(t, "the decision on "+d.Note, shown[d.Note], d.Decision.Decision)
			}
			after, err := s.Verifier.Decisions(t.Context())
			expect.NoError(t, err)
			if len(before) < 30 || slices.ContainsFunc(after, func(d verify.CitationDecision) bool { return d.Passage == "" }) {
				t.Errorf("of %d decisions, some are still only digests", len(before))
			}
		})
	}
}

func unpacked(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), "library.db")
	expect.NoError(t, os.WriteFile(path, testkit.Unzipped(t, name), 0o600))
	return path
}
