package notes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// vault is a folder with the note of one paper.
type vault struct {
	t       *testing.T
	dir     string
	path    string
	paper   paper.Paper
	earlier map[string][]string
}

func newVault(t *testing.T) *vault {
	v := &vault{t: t, dir: t.TempDir(), paper: paper.Paper{Paper: sample.Papers()[1], Key: "reward"}}
	v.path = filepath.Join(v.dir, "reward.md")
	v.paper.Note = "first thought"
	v.earlier = map[string][]string{v.paper.ID.Base: {v.paper.Note}}
	expect.Equal(t, "created", len(v.export().Created), 1)
	return v
}

func (v *vault) export() Result {
	result, err := Write(v.t.Context(), config.Config{Stateless: true}, v.dir, []paper.Paper{v.paper}, v.earlier)
	expect.NoError(v.t, err)
	return result
}

func (v *vault) text() string {
	data, err := os.ReadFile(v.path)
	expect.NoError(v.t, err)
	return string(data)
}

func (v *vault) save(text string) { expect.NoError(v.t, os.WriteFile(v.path, []byte(text), 0o600)) }

func TestAnExportLosesNothingThatTheUserWrote(t *testing.T) {
	replace := func(old, now string) func(string) string {
		return func(text string) string { return strings.Replace(text, old, now, 1) }
	}
	for where, edit := range map[string]func(string) string{
		"below the line":         func(text string) string { return text + "MINE\n" },
		"in the front matter":    replace("citekey:", "rating: MINE\ncitekey:"),
		"in the abstract":        replace("margins", "MINE margins"),
		"in the exported note":   replace("first thought", "MINE"),
		"above it all":           func(text string) string { return "MINE\n" + text },
		"with Windows line ends": func(text string) string { return "\ufeff" + strings.ReplaceAll(text+"MINE\n", "\n", "\r\n") },
	} {
		t.Run(where, func(t *testing.T) {
			v := newVault(t)
			v.save(edit(v.text()))
			v.paper.Note = "second thought"
			v.paper.Tags = []string{"new"}
			v.export()
			expect.Equal(t, "the user's words", strings.Count(v.text(), "MINE"), 1)
			expect.Equal(t, "the new note", strings.Count(v.text(), "second thought"), 1)
			expect.Equal(t, "unchanged the next time", len(v.export().Unchanged), 1)
		})
	}
}

func TestAMovedNoteIsFoundAgain(t *testing.T) {
	v := newVault(t)
	moved := filepath.Join(v.dir, "read", "A better name.md")
	expect.NoError(t, os.Mkdir(filepath.Dir(moved), 0o700))
	expect.NoError(t, os.Rename(v.path, moved))
	v.paper.Note = "second thought"
	expect.Equal(t, "updated", strings.Join(v.export().Updated, ""), moved)
}

func TestAFileOfTheUsersOwnIsLeftAndNamed(t *testing.T) {
	v := newVault(t)
	v.save("MINE\n")
	expect.Note(t, v.export().Notes, "reward.md was left as it is")
	expect.Equal(t, "the file", v.text(), "MINE\n")
}

func TestACopyAndItsOriginalAreBothKeptUpToDate(t *testing.T) {
	v := newVault(t)
	expect.NoError(t, os.WriteFile(filepath.Join(v.dir, "A copy.md"), []byte(v.text()), 0o600))
	v.paper.Note = "second thought"
	expect.Equal(t, "updated", len(v.export().Updated), 2)
}

func TestAnExportThatChangesNothingStillRemovesWhatAKilledOneLeft(t *testing.T) {
	v := newVault(t)
	left := filepath.Join(v.dir, "moved", ".papersift-123.tmp")
	expect.NoError(t, os.Mkdir(filepath.Dir(left), 0o700))
	expect.NoError(t, os.WriteFile(left, []byte("half"), 0o600))
	expect.Equal(t, "unchanged", len(v.export().Unchanged), 1)
	if _, err := os.Stat(left); !os.IsNotExist(err) {
		t.Errorf("the temporary file stays: %v", err)
	}
}

func TestANoteFromAnotherLibraryIsBackedUp(t *testing.T) {
	v := newVault(t)
	old := v.text()
	v.paper.Note, v.earlier = "", nil
	expect.Note(t, v.export().Notes, "reward.md.bak")
	backup, err := os.ReadFile(v.path + ".bak")
	expect.NoError(t, err)
	expect.Equal(t, "the backup", string(backup), old)
}
