package arxiv

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// dottedInitials is "J" or "M-W", once the dots are gone. Only scripts that have case use initials.
	dottedInitials = lazyregexp.New(`^[\p{Lu}\p{Ll}]\pM*(?:-[\p{Lu}\p{Ll}]\pM*)*$`)
	// joinedInitials is the "MW" of "Chang MW". A later vowel would make it a name, such as "LI".
	joinedInitials = lazyregexp.New(`^[A-Z][B-DF-HJ-NP-TV-XZ]{1,2}$`)
	// bareSurname can go unquoted, which the Surname,F form needs.
	bareSurname = lazyregexp.New(`^[\pL\pM]+(?:['-][\pL\pM]+)*$`)

	nameSigns = strings.NewReplacer("’", "'", "‐", "-", "‑", "-", "–", "-")
)

// authorExpr keeps a name together as one person. arXiv does not expand
// initials in a quoted name, so "J. Smith" is also asked for as Smith,J.
func authorExpr(name string) Expr {
	var all, initials, full []string
	isBreak := func(r rune) bool { return strings.ContainsRune(` ,._"`, r) }
	for part := range strings.FieldsFuncSeq(nameSigns.Replace(name), isBreak) {
		part = strings.Trim(part, "-")
		switch {
		case len(words.Split(part)) == 0:
			continue
		case dottedInitials.MatchString(part), joinedInitials.MatchString(part):
			initials = append(initials, part)
		default:
			full = append(full, part)
		}
		all = append(all, part)
	}
	whole := Phrase("au", strings.Join(all, " "))
	switch {
	case len(initials) == 0 || len(full) == 0:
		return whole
	case len(full) == 1 && bareSurname.MatchString(full[0]):
		first := string([]rune(initials[0])[0])
		return Any(whole, Expr{Field: "au", Value: full[0] + "," + first})
	}
	return Phrase("au", strings.Join(full, " ")) // a middle initial is often absent from the record
}
