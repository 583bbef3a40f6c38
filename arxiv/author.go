package arxiv

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// dottedInitials is "J" or "M-W", once the dots are gone. Only scripts that have case use initials.
	dottedInitials = lazyregexp.New(`^[\p{Lu}\p{Ll}]\pM*(?:-[\p{Lu}\p{Ll}]\pM*)*$`)
	// joinedInitials is the "GE" of "Hinton GE". Three letters with a later vowel are a name, such as "LIU".
	joinedInitials = lazyregexp.New(`^[A-Z](?:[A-Z]|[B-DF-HJ-NP-TV-XZ]{2})$`)
	shortSurnames  = words.Set("AN BI DU FU GU HA HE HO HU JI JO KO LE LI LO LU MA NG NI OH QI QU SU VU WU XU YE YI YU")
	// bareSurname can go unquoted, which the Surname,F form needs.
	bareSurname = lazyregexp.New(`^[\pL\pM]+(?:['-][\pL\pM]+)*$`)

	nameSigns = strings.NewReplacer("’", "'", "‐", "-", "‑", "-", "–", "-")
)

// authorExpr keeps a name together as one person. arXiv does not expand
// initials in a quoted name, so "J. Smith" is also asked for as Smith,J.
func authorExpr(name string) Expr {
	var all, initials, full []string
	isBreak := func(r rune) bool { return strings.ContainsRune(` ,._"`, r) }
	parts := strings.FieldsFunc(nameSigns.Replace(name), isBreak)
	hasDotted := slices.ContainsFunc(parts, dottedInitials.MatchString)
	for _, part := range parts {
		part = strings.Trim(part, "-")
		isJoined := !hasDotted && joinedInitials.MatchString(part) && !shortSurnames[part]
		switch {
		case len(words.Split(part)) == 0:
			continue
		case dottedInitials.MatchString(part), isJoined:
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
