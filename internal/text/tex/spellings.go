package tex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

// How Escape writes characters: mostly the tables of symbols, turned round.
var (
	textSpellings   = spellText()
	mathSpellings   = spellMath()
	scriptSpellings = spellScripts()
	accentNames     = nameAccents()
	definitions     = defineMissing()
)

// invert adds the characters of a list of symbols that spellings lacks.
func invert(spellings map[rune]string, list string, width int, before, after string) {
	fields := strings.Fields(list)
	for i := 0; i < len(fields); i += width {
		if c, _ := utf8.DecodeRuneInString(fields[i+1]); spellings[c] == "" {
			spellings[c] = before + fields[i] + after
		}
	}
}

func spellText() map[rune]string {
	spellings := map[rune]string{
		'#': `\#`, '$': `\$`, '%': `\%`, '&': `\&`, '_': `\_`, '"': "''",
		'–': "--", '—': "---", '‐': "-", '‑': "-", '‒': "--", '―': "---", '−': "-", '⁄': "/",
		'‘': "`", '’': "'", 'ʼ': "'", 'ʻ': "`", '´': "'", '‚': "`", '“': "``", '”': "''", '„': "``", '«': "``", '»': "''",
		'、': ",", '。': ".", 'ħ': "h", 'Ħ': "H",
	}
	invert(spellings, kernelLetters+" "+t1Letters+kernelText, 2, `{\`, "}")
	for greek, latin := range pairs("ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX οo") {
		spellings[greek] = string(latin)
	}
	return spellings
}

func spellMath() map[rune]string {
	spellings := map[rune]string{
		'°': `^{\circ}`,
		'′': "'",
		'″': "''",
		'⋅': `\cdot`,
		'∆': `\Delta`,
		'∣': `\mid`,
		'☉': `\odot`,
		'−': "-",
	}
	invert(spellings, kernelMath, 2, `\`, "")
	invert(spellings, packagedMath, 3, `\`, "")
	for _, name := range []string{"mathbb", "mathcal", "mathfrak"} {
		for letter := 'A'; letter <= 'Z'; letter++ {
			styled, _ := utf8.DecodeRuneInString(restyle(string(letter), alphabets[name]))
			spellings[styled] = `\` + name + "{" + string(letter) + "}"
		}
	}
	return spellings
}

func spellScripts() map[rune]string {
	spellings := map[rune]string{}
	for sign, scripts := range map[string]map[rune]rune{"^": superscripts, "_": subscripts} {
		for c, small := range scripts {
			if c < utf8.RuneSelf && c != small {
				spellings[small] = sign + string(c)
			}
		}
	}
	return spellings
}

func nameAccents() map[rune]string {
	names := map[rune]string{'\u0326': "c"} // a cedilla stands in for the comma below
	for name, mark := range textAccents {
		names[mark] = name
	}
	return names
}

func defineMissing() map[string]string {
	all := map[string]string{"unicode": `\providecommand{\unicode}[1]{[#1]}`}
	for name, imitation := range column(packagedMath+` mathbb - \mathbf mathfrak - \mathbf`, 3, 2) {
		all[name] = `\providecommand{\` + name + "}{" + imitation + "}"
	}
	// LaTeX defines these only to refuse them, so \providecommand would do nothing.
	for name, imitation := range table(`k \c dh d DH D dj d DJ D th th TH Th ng ng NG Ng`) {
		all[name] = `\ProvideTextCommandDefault{\` + name + "}{" + imitation + "}"
	}
	return all
}

var cyrillic = table(`а a б b в v г g д d е e ё e ж zh з z и i й y к k л l м m н n о o п p р r с s т t у u ф f х kh ц ts
	ч ch ш sh щ shch ъ ' ы y ь ' э e ю yu я ya є ye і i ї yi ґ g ў u ђ dj ј j љ lj њ nj ћ c џ dz`)

// Romanise spells the Cyrillic letters in s with ASCII ones.
func Romanise(s string) string {
	var b strings.Builder
	for _, c := range s {
		switch latin := cyrillic[string(unicode.ToLower(c))]; {
		case latin == "":
			b.WriteRune(c)
		case unicode.IsUpper(c):
			b.WriteString(words.Capitalised(latin))
		default:
			b.WriteString(latin)
		}
	}
	return b.String()
}
